// Botyard's firmware for a micro:bit, in MakeCode.
// Add the "bluetooth" extension, and under Project Settings choose "No Pairing Required".
// Then paste this in the JavaScript view, and change the settings to suit your robot.

// ---- Settings ----

// Millimetres: a wheel's diameter, and from the middle of one tyre to the middle of the other.
const WHEEL = 65;
const TRACK = 130;
// Degrees a second that a wheel turns at full power.
const SPEED = 700;
// The percent of power below which a motor only hums.
const LEAST_POWER = 20;

// Each percent is from -100 to 100. For a kit with blocks of its own, call those here instead.
function setWheels(left: number, right: number): void {
  setMotor(AnalogPin.P13, AnalogPin.P14, left);
  setMotor(AnalogPin.P15, AnalogPin.P16, right);
}

function isBumped(): boolean {
  return input.buttonIsPressed(Button.A);
}

// ---- The rest needs no change ----

// Milliseconds after which a command runs out.
const LIFETIME = 300;
let commandedAt = 0;

// The pins go to the two inputs of a motor driver, such as a DRV8833.
function setMotor(forward: AnalogPin, backward: AnalogPin, percent: number): void {
  const power = LEAST_POWER + (Math.min(Math.abs(percent), 100) * (100 - LEAST_POWER)) / 100;
  // Only three pins can have analogue output at once, so the idle one is digital.
  const idle: number = percent > 0 ? backward : forward;
  const driven: number = percent > 0 ? forward : backward;
  pins.digitalWritePin(idle, 0);
  if (percent == 0) pins.digitalWritePin(driven, 0);
  else pins.analogWritePin(driven, Math.round((power * 1023) / 100));
}

function percentOf(port: string, words: string[]): number {
  for (const word of words) {
    if (word.charAt(0) == port) return parseInt(word.slice(2)) || 0;
  }
  return 0;
}

// Obeys a line. One that makes no sense gets no answer.
function answer(line: string): string {
  const words = line.trim().split(" ");
  let text = isBumped() ? "state bumper=1" : "state";
  if (words[0] == "hello") {
    text = `robot motors=AB wheel=${WHEEL} track=${TRACK} speed=${SPEED} sensors=bumper`;
  } else if (words[0] == "go" || words[0] == "stop") {
    setWheels(percentOf("A", words), percentOf("B", words));
    commandedAt = input.runningTime();
  } else if (words[0] != "read") {
    return "";
  }
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum += text.charCodeAt(index);
  return `${text} *${sum % 256}\n`;
}

// Sending takes a while, so only the newest answer waits, and commands never queue behind it.
let unsent = "";
bluetooth.startUartService();
bluetooth.onUartDataReceived("\n", function () {
  unsent = answer(bluetooth.uartReadUntil("\n")) || unsent;
});
basic.forever(function () {
  const text = unsent;
  unsent = "";
  if (text) bluetooth.uartWriteString(text);
});
basic.forever(function () {
  if (input.runningTime() - commandedAt >= LIFETIME) setWheels(0, 0);
});
