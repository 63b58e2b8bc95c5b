// The part of MakeCode that microbit.ts uses, for the type checker.

declare enum AnalogPin {
  P13,
  P14,
  P15,
  P16,
}

declare enum Button {
  A,
}

declare namespace basic {
  function forever(body: () => void): void;
}

declare namespace bluetooth {
  function startUartService(): void;
  function onUartDataReceived(delimiters: string, body: () => void): void;
  function uartReadUntil(delimiters: string): string;
  function uartWriteString(text: string): void;
}

declare namespace input {
  function buttonIsPressed(button: Button): boolean;
  function runningTime(): number;
}

declare namespace pins {
  function analogWritePin(pin: number, value: number): void;
  function digitalWritePin(pin: number, value: number): void;
}
