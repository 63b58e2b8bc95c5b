// The worker inside a sandbox. It runs one group's programs, whose other end is link.js.
//
// Nothing here is a wall: a program may take over all of it. The walls are the frame's.

import { info } from "pyodide/pyodide-lock.json";

/**
 * What the page asks. One with nothing in it asks only for an answer.
 * @typedef {{ runtime?: Record<string, ArrayBuffer>, numpy?: ArrayBuffer, port?: MessagePort }} Order
 */

const MOST_MEMORY = 512 << 20;
const WASM_PAGE = 1 << 16;
const MS_BETWEEN_CHECKS = 250;
const SIGINT = 2;
const PACKAGES = "/lib/python3.14/site-packages";

/** @type {import("pyodide").PyodideInterface} */
let pyodide;
/** @type {import("pyodide/ffi").PyCallable} */
let run;
/** @type {MessagePort | undefined} */
let link;
/**
 * By robot: the ticket of the message that it is answering, and how to wake it.
 * @type {Map<number, { ticket: number, wake?: (message: string | null) => void }>}
 */
const programs = new Map();

/** @param {Record<string, ArrayBuffer>} files */
async function load({ wasm, stdlib, botyard }) {
  const { grow } = WebAssembly.Memory.prototype;
  // Python then raises MemoryError, long before the tab would be killed.
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE > MOST_MEMORY) throw new RangeError("too large");
    return grow.call(this, pages);
  };
  const { fetch } = self;
  self.fetch = async (address) =>
    new Response(String(address).endsWith(".wasm") ? wasm : stdlib, {
      headers: { "Content-Type": "application/wasm" },
    });
  const nowhere = "https://sandbox.invalid/";
  pyodide = await loadPyodide({
    indexURL: nowhere,
    packageBaseUrl: nowhere,
    createPyodideModule: _createPyodideModule,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    jsglobals: {},
    env: { PYTHONHASHSEED: "0" },
    stdin: () => null,
  });
  self.fetch = fetch;
  pyodide.unpackArchive(botyard, "zip", { extractDir: `${PACKAGES}/botyard` });
  const page = pyodide.pyimport("botyard._page");
  page.watch(() => link?.postMessage({ isStuck: true }));
  run = page.run;
  interruptOften();
}

/** Python polls this, and its handler decides whether a program has run for too long. */
function interruptOften() {
  let due = 0;
  const buffer = {
    get 0() {
      if (performance.now() < due) return 0;
      due = performance.now() + MS_BETWEEN_CHECKS;
      return SIGINT;
    },
    set 0(_) {},
  };
  pyodide.setInterruptBuffer(/** @type {Int32Array} */ (/** @type {unknown} */ (buffer)));
}

/** @param {MessagePort} port */
function connect(port) {
  link?.close();
  [...programs.keys()].forEach(abandon);
  link = port;
  port.onmessage = ({ data: { robot, ticket, message, messages } }) => {
    if (messages) return start(robot, ticket, messages);
    const program = programs.get(robot);
    if (program) program.ticket = ticket;
    program?.wake?.(message);
  };
}

/**
 * @param {number} robot
 * @param {number} ticket
 * @param {string[]} messages All that it has been told, of which it answers only the last.
 */
function start(robot, ticket, messages) {
  abandon(robot);
  /** @type {{ ticket: number, wake?: (message: string | null) => void }} */
  const program = { ticket };
  programs.set(robot, program);
  const send = (/** @type {string} */ request) => {
    // One answer to each message, so that it cannot flood the simulator.
    if (programs.get(robot) !== program || program.ticket === 0) return;
    link?.postMessage({ robot, ticket: program.ticket, request: String(request) });
    program.ticket = 0;
  };
  const receive = () => new Promise((wake) => (program.wake = wake));
  run.callPromising(JSON.stringify(messages), send, receive).catch(() => {
    if (programs.get(robot) === program) link?.postMessage({ isStuck: true });
  });
}

/** @param {number} robot */
function abandon(robot) {
  programs.get(robot)?.wake?.(null);
  programs.delete(robot);
}

/** @param {Order} order */
async function obey({ runtime, numpy }) {
  if (runtime) await load(runtime);
  if (numpy) {
    pyodide.unpackArchive(numpy, "wheel", { extractDir: PACKAGES });
    // Now, so that it does not count as the program's own time.
    pyodide.runPython("import numpy.random");
  }
}

self.onmessage = ({ ports: [page] }) => {
  page.onmessage = ({ data: order }) => {
    if (order.port) return connect(order.port);
    obey(order).then(
      () => page.postMessage(null),
      (error) => page.postMessage(String(error)),
    );
  };
};
