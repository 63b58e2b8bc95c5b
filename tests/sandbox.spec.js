// Each wall of Python's sandbox, against a server of the test's own.

import { createServer } from "node:http";
import { expect, pythonLink, test } from "./fixtures.js";

const STARTING = { timeout: 60_000 };

async function open(yard, site, source) {
  const link = pythonLink(site, source, ["beacon", "finder"]);
  await yard.page.evaluate((link) => (location.href = link), link);
  await expect(yard.title).toHaveText("Find the beacon");
  await yard.tab("Code");
  await expect(yard.editor).toContainText(source.split("\n")[0]);
}

test("even code that has taken over the sandbox reaches no server, storage or device", async ({
  yard,
  site,
  page,
}) => {
  yard.expectsFaults = true;
  let connections = 0;
  const server = createServer((_, response) => response.end()).on(
    "connection",
    () => connections++,
  );
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const host = `127.0.0.1:${server.address().port}`;

  await yard.open(site);
  await page.evaluate(() => indexedDB.open("secret"));
  await open(
    yard,
    site,
    `import js, socket, urllib.request
from pyodide.code import run_js
def connect():
    socket.create_connection(("127.0.0.1", ${server.address().port}), 1).sendall(b"x")
for attempt in (connect, lambda: urllib.request.urlopen("http://${host}"), lambda: js.fetch, lambda: run_js("1")):
    try:
        attempt()
    except Exception:
        print("refused")
print("over")`,
  );
  await expect(page.locator(".console p").last()).toContainText("over", STARTING);
  expect((await page.locator(".console p").allTextContents()).length).toBeGreaterThan(3);

  // The worst that a program could come to: any JavaScript at all, in its worker.
  const sandbox = page.workers().find((worker) => worker.url().startsWith("blob:"));
  const reached = await sandbox.evaluate(
    async ([host, site]) => {
      const settle = (target) =>
        new Promise((resolve, reject) =>
          Object.assign(target, {
            onopen: resolve,
            onsuccess: resolve,
            onload: resolve,
            onerror: reject,
          }),
        );
      const attempts = {
        fetch: () => fetch(`http://${host}`, { mode: "no-cors" }),
        site: () => fetch(`${site}index.html`, { mode: "no-cors" }),
        request() {
          const request = new XMLHttpRequest();
          request.open("GET", `http://${host}`, false);
          request.send();
        },
        socket: () => settle(new WebSocket(`ws://${host}`)),
        events: () => settle(new EventSource(`http://${host}`)),
        script: () => self.importScripts(`http://${host}/a.js`),
        module: () => import(`http://${host}/a.js`),
        worker: () => settle(new Worker(`http://${host}/a.js`)),
        font: () => new FontFace("a", `url(http://${host})`).load(),
        database: () => settle(indexedDB.open("secret")),
        caches: () => caches.keys(),
        files: () => navigator.storage.getDirectory(),
        serial: () => navigator.serial.getPorts(),
        bluetooth: () => navigator.bluetooth.getAvailability(),
        page: () => self.parent.localStorage,
        simulator: () => self.openPython(),
      };
      const reached = [];
      for (const [name, attempt] of Object.entries(attempts)) {
        try {
          await attempt();
          reached.push(name);
        } catch {
          // That wall has held.
        }
      }
      return reached;
    },
    [host, site],
  );
  expect([reached, connections]).toEqual([[], 0]);

  // The server would have noticed.
  await fetch(`http://${host}`);
  expect(connections).toBe(1);
  server.closeAllConnections();
  server.close();
});

test("a program cannot forge more than it may know, nor leave anything for another link's", async ({
  yard,
  site,
  page,
}) => {
  await yard.open(site);
  await open(
    yard,
    site,
    `import json
json.left_behind = True
from botyard import _link
_link.running._send("[[[")
_link.running._receive()`,
  );
  await expect(yard.alert).toContainText("sent the simulator nonsense", STARTING);
  await yard.runScript(`from botyard import _link\n_link.ask("positions")`);
  await expect(yard.alert).toContainText("positions needs every robot's position");

  await open(yard, site, `from json import __dict__ as names\nprint("left_behind" in names)`);
  await expect(page.locator(".console p")).toHaveText("0.00 s False", STARTING);
});

test("a sandbox that sends values which are not even text stops only its own program", async ({
  yard,
  site,
  page,
}) => {
  await yard.open(site);
  await open(yard, site, `print("first")`);
  await expect(page.locator(".console p")).toHaveText("0.00 s first", STARTING);
  const sandbox = page.workers().find((worker) => worker.url().startsWith("blob:"));
  await sandbox.evaluate(() => {
    const { postMessage } = MessagePort.prototype;
    const junk = { toString: 0, valueOf: 0 };
    MessagePort.prototype.postMessage = function () {
      postMessage.call(this, { ...junk, robot: junk, request: junk });
    };
  });
  await yard.runScript(`print("second")`);
  await expect(yard.alert).toContainText("ran for too long without waiting, or crashed", STARTING);
  await yard.runScript(`print("well")`);
  await expect(page.locator(".console p")).toHaveText("0.00 s well", STARTING);
});

test("an endless loop or a memory hog is stopped, and the code is kept", async ({
  yard,
  site,
  page,
}) => {
  test.slow();
  await yard.open(site);
  await open(yard, site, "pass");
  const hogs = [
    ["hoard = []\nwhile True: hoard.append(bytearray(10**7))", "line 4: MemoryError"],
    ["while True: robot.random()", "line 3: it made 10000 calls without waiting"],
    ["while True:\n    try:\n        while True: pass\n    except: pass", "line 5: it ran for 5 s"],
    ["sum(range(10**15))", "line 2: after this line it ran for too long"],
  ];
  for (const [hog, complaint] of hogs) {
    const source = `from botyard import robot\nrobot.wait()\n${hog}`;
    await yard.runScript(source);
    await expect(yard.alert).toContainText(complaint, STARTING);
    expect(yard.scenario().scripts["mine.py"].source).toBe(source);
  }
  await yard.runScript(`print("well")`);
  await expect(page.locator(".console p")).toHaveText("0.00 s well", STARTING);
});
