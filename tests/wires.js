// Puts a scripted robot where the page will find it: behind Chromium's own Web Bluetooth, or on a
// serial port made of real streams.

import { expect } from "./fixtures.js";
import { ROBOTS, hex } from "./peripherals.js";

const ADDRESS = "09:09:09:09:09:09";
const NOTIFYING = "00002902-0000-1000-8000-00805f9b34fb";

class Wire {
  /** All that the page has written, as text. */
  written = [];
  isMuted = false;

  constructor(page, name) {
    Object.assign(this, { page, name, robot: ROBOTS[name] });
    let turn = Promise.resolve();
    this.reactions = this.robot.start((bytes, uuid) => {
      if (!this.isMuted) turn = turn.then(() => this.deliver(bytes, uuid)).catch(() => {});
    });
    let beats = 0;
    this.timer = setInterval(() => this.reactions.beat?.(beats++), 60);
  }

  hear(bytes) {
    this.written.push((this.robot.show ?? hex)(bytes));
    this.reactions.hear([...bytes]);
  }

  /** Does something, and waits for a write of this kind that comes after it began. */
  async expectAfter(act, kind) {
    const before = this.written.length;
    await act();
    const has = () => this.written.slice(before).some((bytes) => this.robot[kind].test(bytes));
    await expect
      .poll(has, { message: `no ${kind} command was written`, intervals: [50] })
      .toBe(true);
  }

  /** The motor commands since the last stop. */
  get movesSinceStop() {
    const stop = this.written.findLastIndex((bytes) => this.robot.stop.test(bytes));
    return this.written.slice(stop + 1).filter((bytes) => this.robot.moving.test(bytes));
  }
}

export class BluetoothWire extends Wire {
  button = "Connect by Bluetooth";
  /** What the chooser and a connection do. */
  chooser = "select";
  hangs = false;
  /** Of the characteristics that are only read, by id. */
  values = {};

  async plug() {
    const { page, robot } = this;
    const browser = (this.browser = await page.context().browser().newBrowserCDPSession());
    const emulate = (call, details) => browser.send(`BluetoothEmulation.${call}`, details);
    this.emulate = emulate;
    await emulate("enable", { state: "powered-on", leSupported: true });
    await emulate("simulatePreconnectedPeripheral", {
      address: ADDRESS,
      name: robot.name ?? "Test robot",
      manufacturerData: [],
      knownServiceUuids: robot.advertised ? [robot.advertised] : [],
    });
    await this.offerService();
    browser.on("BluetoothEmulation.gattOperationReceived", async ({ type }) => {
      if (this.hangs) return;
      await emulate("simulateGATTOperationResponse", { address: ADDRESS, type, code: 0 });
    });
    browser.on("BluetoothEmulation.characteristicOperationReceived", async (operation) => {
      const { characteristicId, type, data } = operation;
      const value = this.values[characteristicId] ?? this.outgoing;
      const answer = type === "read" ? { data: Buffer.from(value).toString("base64") } : {};
      const response = { characteristicId, type, code: 0, ...answer };
      await emulate("simulateCharacteristicOperationResponse", response).catch(() => {});
      if (type === "write") this.hear(Buffer.from(data, "base64"));
      if (type === "subscribe-to-notifications") this.reactions.subscribed?.();
    });

    const tab = await page.context().newCDPSession(page);
    await tab.send("DeviceAccess.enable");
    // The event comes several times, and a second answer crashes Chromium.
    const answered = new Set();
    tab.on("DeviceAccess.deviceRequestPrompted", ({ id, devices }) => {
      if (devices.length === 0 || answered.has(id)) return;
      answered.add(id);
      if (this.chooser === "cancel") tab.send("DeviceAccess.cancelPrompt", { id });
      else tab.send("DeviceAccess.selectPrompt", { id, deviceId: devices[0].id });
    });
    await page.addInitScript(takeTurns);
  }

  async offerService() {
    const { service: serviceUuid, characteristics } = this.robot;
    const { serviceId } = await this.emulate("addService", { address: ADDRESS, serviceUuid });
    for (const [characteristicUuid, can] of Object.entries(characteristics)) {
      const details = { serviceId, characteristicUuid, properties: { read: true, ...can } };
      const { characteristicId } = await this.emulate("addCharacteristic", details);
      this.values[characteristicId] = this.robot.values?.[characteristicUuid];
      if (can.notify || can.indicate) {
        await this.emulate("addDescriptor", { characteristicId, descriptorUuid: NOTIFYING });
      }
    }
  }

  /** Chromium cannot push a notification, but the answer to a read raises the same event. */
  async deliver(bytes, uuid) {
    this.outgoing = bytes;
    await this.page.evaluate((uuid) => window.readFrom(uuid), uuid);
  }

  async drop() {
    await this.emulate("simulateGATTDisconnection", { address: ADDRESS });
    // That makes Chromium forget the services.
    await this.offerService();
  }

  async unplug() {
    clearInterval(this.timer);
    // Chromium crashes if the emulation ends while a page is still disconnecting.
    await this.page.close();
    await this.emulate("disable");
    await this.browser.detach();
  }
}

/** Keeps those reads from colliding with the page's writes, and fails if its own writes overlap. */
function takeTurns() {
  const { prototype } = window.BluetoothRemoteGATTCharacteristic;
  const subscribed = {};
  let turn = Promise.resolve();
  let isBusy = false;
  const { readValue } = prototype;
  const inTurn = (operation) => {
    const result = turn.then(operation);
    turn = result.catch(() => {});
    return result;
  };
  for (const name of [
    "readValue",
    "startNotifications",
    "writeValueWithResponse",
    "writeValueWithoutResponse",
  ]) {
    const original = prototype[name];
    prototype[name] = function (...given) {
      if (isBusy) console.error("two operations are in flight");
      isBusy = true;
      (window.operations ??= []).push([name, ...(given[0] ?? [])]);
      subscribed[this.uuid] = this;
      return inTurn(() => original.apply(this, given)).finally(() => (isBusy = false));
    };
  }
  window.readFrom = (uuid) => inTurn(() => readValue.call(subscribed[uuid])).then(() => {});
}

export class SerialWire extends Wire {
  button = "Connect by serial";

  async plug() {
    await this.page.exposeFunction("toRobot", (bytes) => this.hear(bytes));
    await this.page.addInitScript(scriptedPort);
  }

  /** In two pieces. */
  async deliver(bytes) {
    await this.page.evaluate(
      (pieces) => window.fromRobot(pieces),
      [bytes.slice(0, 3), bytes.slice(3)],
    );
  }

  async fail(name) {
    await this.page.evaluate((name) => window.failPort(name), name);
  }

  async drop() {
    await this.fail("NetworkError");
  }

  async unplug() {
    clearInterval(this.timer);
  }
}

/**
 * As strict as a real port about being opened twice, or closed while it is locked. A write only
 * fills a buffer, which closing the writer sends and closing the port discards.
 */
function scriptedPort() {
  let source;
  let unsent = [];
  const drain = () => Promise.all(unsent.splice(0).map((bytes) => window.toRobot(bytes)));
  const write = (bytes) => {
    unsent.push([...bytes]);
    setTimeout(drain, 10);
  };
  const freshStream = () => new ReadableStream({ start: (controller) => (source = controller) });
  const port = {
    readable: null,
    writable: null,
    async open({ baudRate }) {
      if (port.writable) throw new DOMException("The port is already open.", "InvalidStateError");
      if (baudRate !== 115_200) throw new TypeError("wrong baud rate");
      port.readable = freshStream();
      port.writable = new WritableStream({ write, close: drain });
    },
    async close() {
      if (port.readable?.locked || port.writable?.locked) throw new TypeError("locked");
      [port.readable, port.writable, unsent] = [null, null, []];
    },
  };
  window.fromRobot = (pieces) => pieces.forEach((piece) => source.enqueue(Uint8Array.from(piece)));
  window.failPort = (name) => {
    source.error(new DOMException("The port failed.", name));
    port.readable = name === "NetworkError" ? null : freshStream();
  };
  Object.defineProperty(navigator, "serial", { value: { requestPort: async () => port } });
}

export function wireTo(page, name) {
  return new (ROBOTS[name].service ? BluetoothWire : SerialWire)(page, name);
}
