// Scripted robots that speak the line protocol: two LEGO hubs, a board, and the real firmware of a
// micro:bit. `peripherals.js` describes their shape.

import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { crc32 } from "node:zlib";
import { transformSync } from "esbuild";

export const UART = (part) => `6e40000${part}-b5a3-f393-e0a9-e50e24dcca9e`;
const SPIKE = (part) => `0000fd02-000${part}-1000-8000-00805f9b34fb`;
const PYBRICKS = (part) => `c5f5000${part}-8280-46da-89f4-6d8051e4aeef`;

const text = (bytes) => Buffer.from(bytes).toString("latin1");
const LINES = { stop: /^stop\n/, moving: /^go .*=-?[1-9]/, reading: "123 cm", show: text };

/** Answers lines with bytes. */
function board(send) {
  let [unfinished, echo] = ["", -1];
  const say = (line) => {
    const sum = Buffer.from(line).reduce((sum, byte) => sum + byte) % 256;
    send([...Buffer.from(`${line} *${sum}\r\n`)]);
  };
  return {
    hear(bytes) {
      const lines = (unfinished + text(bytes)).split("\n");
      unfinished = lines.pop();
      for (const line of lines) {
        if (line === "hello") say("robot motors=AB speed=1000 sensors=encoders,echo");
        else if (/^(go|stop|read)\b/.test(line)) say(`state A=0 B=0 echo=${echo} battery=8000`);
      }
    },
    sense: (isOn) => (echo = isOn ? 1234 : -1),
  };
}

/** LEGO's byte stuffing. No message of the hub's here has a run that is too long for one code. */
function pack(message) {
  const frame = [3];
  let code = 0;
  for (const byte of message) {
    if (byte <= 2) frame[code] += 84 * byte;
    else frame[code] += 1;
    if (byte <= 2) code = frame.length;
    frame.push(byte <= 2 ? 3 : byte);
  }
  return [...frame.map((byte) => byte ^ 3), 2];
}

function unpack(frame) {
  const [rest, message] = [[...frame].slice(0, -1).map((byte) => byte ^ 3), []];
  while (rest.length > 0) {
    const code = rest.shift() - 3;
    message.push(...rest.splice(0, code === 252 ? 84 : code % 84));
    if (code !== 252 && rest.length > 0) message.push(Math.floor(code / 84));
  }
  return message;
}

function spikePrime(say) {
  const send = (...message) => say(pack(message), SPIKE(2));
  const program = board((bytes) => send(50, bytes.length, 0, ...bytes));
  let [frame, file, checksum] = [[], [], 0];
  const isWhole = () => crc32(Buffer.from([...file, 0, 0, 0].slice(0, (file.length + 3) & ~3)));
  return {
    sense: program.sense,
    hear(bytes) {
      frame.push(...bytes);
      if (frame.at(-1) !== 2) return;
      const [id, ...body] = unpack(frame.splice(0));
      // Version 1.8, with writes of 200 bytes and chunks of 1,024.
      if (id === 0) return send(1, 1, 0, 0, 0, 1, 8, 0, 0, 200, 0, 0, 8, 0, 4, 0, 0);
      if (id === 50) return program.hear(body.slice(2));
      if (id === 12) [file, checksum] = [[], Buffer.from(body.slice(-4)).readUInt32LE()];
      if (id === 16) file.push(...body.slice(6));
      const starts = id === 30 && body[0] === 0;
      send(id + 1, Number(starts && isWhole() !== checksum));
      if (starts) program.hear(Buffer.from("hello\n"));
    },
  };
}

function pybricksHub(say) {
  const print = (bytes) => say([1, ...bytes], PYBRICKS(2));
  const program = board(print);
  let [memory, isRunning] = [[], false];
  const report = (runs = isRunning) => {
    isRunning = runs;
    say([0, runs ? 0x40 : 0, 0, 0, 0], PYBRICKS(2));
  };
  return {
    sense: program.sense,
    subscribed: () => report(),
    beat: (count) => count % 8 === 0 && report(),
    hear([command, ...body]) {
      if (command <= 1) report(command === 1);
      if (command === 3 && !body.some(Boolean)) memory = [];
      if (command === 4) memory.push(...body.slice(4));
      if (command === 6 && isRunning) program.hear(body);
    },
    print: (words) => print(Buffer.from(words)),
    memory: () => Buffer.from(memory),
  };
}

function microbit(say) {
  const source = readFileSync(new URL("../firmware/microbit.ts", import.meta.url), "utf8");
  const [loops, levels] = [[], {}];
  let [arrived, notice, isPressed] = ["", null, false];
  const setPin = (pin, level) => (levels[pin] = level);
  runInNewContext(transformSync(source, { loader: "ts" }).code, {
    AnalogPin: { P13: 13, P14: 14, P15: 15, P16: 16 },
    Button: {},
    pins: { digitalWritePin: setPin, analogWritePin: setPin },
    input: { buttonIsPressed: () => isPressed, runningTime: () => performance.now() },
    basic: { forever: (loop) => loops.push(loop) },
    bluetooth: {
      startUartService() {},
      onUartDataReceived: (_, handler) => (notice = handler),
      uartReadUntil: () => arrived,
      uartWriteString(line) {
        for (const piece of line.match(/.{1,20}/gs)) say([...Buffer.from(piece)], UART(2));
      },
    },
  });
  return {
    hear(bytes) {
      for (arrived of text(bytes).split("\n").slice(0, -1)) notice();
    },
    beat: () => loops.forEach((loop) => loop()),
    sense: (isOn) => (isPressed = isOn),
    isDriving: () => Object.values(levels).some(Boolean),
  };
}

export const LINE_ROBOTS = {
  "LEGO SPIKE Prime": {
    ...LINES,
    preset: "spike",
    advertised: SPIKE(0),
    service: SPIKE(0),
    characteristics: { [SPIKE(1)]: { writeWithoutResponse: true }, [SPIKE(2)]: { notify: true } },
    show: (frame) => text(unpack(frame).slice(3)),
    start: spikePrime,
  },

  "Pybricks hub": {
    ...LINES,
    preset: "pybricks",
    advertised: PYBRICKS(1),
    service: PYBRICKS(1),
    characteristics: { [PYBRICKS(2)]: { write: true, notify: true }, [PYBRICKS(3)]: {} },
    // Writes of 158 bytes, version 6 of mpy, and programs of 32 KB.
    values: { [PYBRICKS(3)]: [158, 0, 2, 0, 0, 0, 0, 0x80, 0, 0] },
    show: ([command, ...body]) => (command === 6 ? text(body) : `command ${command}`),
    stop: /^(stop\n|command 0)/,
    start: pybricksHub,
  },

  "Home-built robot": {
    ...LINES,
    preset: "home-built",
    advertised: UART(1),
    service: UART(1),
    characteristics: { [UART(2)]: { write: true }, [UART(3)]: { notify: true } },
    start: (say) => board((bytes) => say(bytes, UART(3))),
  },

  "Home-built robot, by cable": { ...LINES, preset: "home-built", start: board },

  "micro:bit": {
    ...LINES,
    preset: "home-built",
    name: "BBC micro:bit [zogav]",
    service: UART(1),
    characteristics: { [UART(2)]: { indicate: true }, [UART(3)]: { write: true } },
    reading: "pressed, 1 so far",
    start: microbit,
  },
};
