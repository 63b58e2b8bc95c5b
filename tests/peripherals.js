// Scripted robots, written from the protocols and apart from the product's own emulators.
// Each answers just enough to be driven, and can tell a moving command from a stop.

import { LINE_ROBOTS, UART } from "./line-robots.js";

export const hex = (bytes) =>
  [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join(" ");
const bytes = (text) => text.split(" ").map((byte) => parseInt(byte, 16));
const padded = (start, length) => [...start, ...Array(length - start.length).fill(0)];

function sealed(...start) {
  const body = padded(start, 19);
  let crc = 0;
  for (const byte of body) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x80 ? 7 : 0)) & 0xff;
  }
  return [...body, crc];
}

const HUB = (part) => `0000162${part}-1212-efde-1623-785feabcd123`;
const TOIO = (part) => `10b201${part}-5b3b-4571-9508-cf3efcd7bbae`;

/**
 * Each `start` is given `say(bytes, characteristic)`, and returns the robot's reactions. `stop` and
 * `moving` match a write as `show` gives it, or else in hexadecimal.
 */
export const ROBOTS = {
  ...LINE_ROBOTS,

  "iRobot Create 3": {
    preset: "create3",
    advertised: "48c5d828-ac2a-442d-97a3-0c9822b04979",
    service: UART(1),
    characteristics: { [UART(2)]: { write: true }, [UART(3)]: { notify: true } },
    stop: /^01 04 .. 00 00 00 00 00 00 00 00 /,
    moving: /^01 (08|0c|1b) /,
    reading: "pressed on the left",
    start: (say) => ({
      hear: ([device, command, id]) =>
        device === 14 && say(sealed(14, command, id, 0, 0, 0, 0, 0x39, 0xe4, 63), UART(3)),
      sense: (isOn) => say(sealed(12, 0, 1, 0, 0, 0, 0, isOn ? 0x80 : 0), UART(3)),
    }),
  },

  "LEGO Powered Up": {
    preset: "powered-up",
    advertised: HUB(3),
    service: HUB(3),
    characteristics: { [HUB(4)]: { write: true, writeWithoutResponse: true, notify: true } },
    stop: /^08 00 81 00 11 51 00 7f$/,
    moving: /^0c 00 81 00 11 09 90 01 .. 64 7f 00$/,
    reading: "123 cm",
    start(say) {
      const attached = (port, type) => padded([15, 0, 4, port, 1, type], 15);
      const all = [...attached(0, 46), ...attached(1, 46), ...attached(2, 62)];
      return {
        // Joined, and then split in the wrong place.
        subscribed: () => [all.slice(0, 20), all.slice(20)].forEach((part) => say(part, HUB(4))),
        hear(message) {
          if (message[2] === 0x41) say(message.with(2, 0x47), HUB(4));
          if (message[2] === 0x01) say(bytes("06 00 01 06 06 57"), HUB(4));
        },
        sense: (isOn) => say(bytes(isOn ? "06 00 45 02 d2 04" : "06 00 45 02 ff ff"), HUB(4)),
      };
    },
  },

  toio: {
    preset: "toio",
    advertised: TOIO("00"),
    service: TOIO("00"),
    characteristics: {
      [TOIO("01")]: { notify: true },
      [TOIO("02")]: { writeWithoutResponse: true, notify: true },
      [TOIO("06")]: { write: true, notify: true },
      [TOIO("08")]: { notify: true },
      [TOIO("ff")]: { write: true, notify: true },
    },
    stop: /^01 01 01 00 02 01 00$/,
    moving: /^02 01 .. .. 02 .. .. 19$/,
    reading: "80%",
    start: (say) => ({
      hear(message) {
        if (hex(message) === "81") say(bytes("01 01 00 00 01 00"), TOIO("06"));
        if (hex(message) === "01 00") say([0x81, 0, ...Buffer.from("2.4.0")], TOIO("ff"));
      },
      sense: () => say([80], TOIO("08")),
    }),
  },

  "LEGO NXT": {
    preset: "nxt",
    stop: /^0c 00 80 04 ff 00 07 01 00 20 00 00 00 00$/,
    // With a limit, which is never 0.
    moving: /^0c 00 80 04 01 (?!00).. 07 01 00 20 (?!00 00 00 00)/,
    reading: "200 cm",
    start(say) {
      let centimetres = 255;
      const reply = (length, ...body) => say([length, 0, ...padded([2, ...body], length)]);
      return {
        hear([, , kind, opcode, port]) {
          if (kind !== 0) return;
          if (opcode === 0x06) reply(25, opcode, 0, port);
          if (opcode === 0x07) reply(16, opcode, 0, port, 1);
          if (opcode === 0x0b) reply(5, opcode, 0, 0xdc, 0x1e);
          if (opcode === 0x0d) reply(7, opcode, 0);
          if (opcode === 0x0e) reply(4, opcode, port === 3 ? 0 : 0xdd, 1);
          if (opcode === 0x10) reply(20, opcode, 0, 1, centimetres);
        },
        sense: (isOn) => (centimetres = isOn ? 200 : 255),
      };
    },
  },

  Roomba: {
    preset: "roomba",
    stop: /^91 00 00 00 00 8a 00$/,
    moving: /^91 (?!00 00 00 00)/,
    reading: "pressed on the right",
    start(say) {
      const words = { 22: 15_200, 25: 1902, 26: 2696, 43: 0, 44: 0 };
      const values = { 35: 0 };
      let streamed = [];
      return {
        hear([opcode, count, ...rest]) {
          if (opcode === 128) values[35] = 1;
          if (opcode === 131) values[35] = 2;
          if (opcode === 148) streamed = rest.slice(0, count);
        },
        beat() {
          const body = streamed.flatMap((id) =>
            id in words ? [id, words[id] >> 8, words[id] & 0xff] : [id, values[id] ?? 0],
          );
          const frame = [19, body.length, ...body];
          const checksum = -frame.reduce((sum, byte) => sum + byte) & 0xff;
          // After a false header, as a real stream can have.
          if (body.length > 0) say([19, 2, ...frame, checksum]);
        },
        sense: (isOn) => (values[7] = isOn ? 1 : 0),
        cliff: (isOn) => (values[10] = isOn ? 1 : 0),
      };
    },
  },
};
