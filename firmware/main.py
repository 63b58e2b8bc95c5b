# Botyard's firmware for an ESP32 or a Raspberry Pi Pico W, in MicroPython.
# Save it on the board as main.py, and change the settings to suit your robot.

import uselect
import usys
from machine import PWM, Pin, time_pulse_us
from utime import sleep_ms, sleep_us, ticks_diff, ticks_ms

# ---- Settings ----

NAME = "My robot"
# Millimetres: a wheel's diameter, and from the middle of one tyre to the middle of the other.
WHEEL = 65
TRACK = 130
# Degrees a second that a wheel turns at full power.
SPEED = 700
# The percent of power below which a motor only hums.
LEAST_POWER = 20
# For each motor, the pins that go to the two inputs of its driver, such as a DRV8833.
MOTOR_PINS = {"A": (16, 17), "B": (18, 19)}
# For each motor, the two pins of its encoder, as in {"A": (21, 22), "B": (26, 27)}.
ENCODER_PINS: dict[str, tuple[int, int]] = {}
PULSES_PER_TURN = 360
# The trigger and echo pins of an HC-SR04, as in (4, 5).
ECHO_PINS: tuple[int, int] | None = None
# The pin of a switch that closes to ground, as in 13.
BUMPER_PIN: int | None = None

# ---- Motors and sensors ----

# Milliseconds after which a command runs out.
LIFETIME = 300

motors = {port: [PWM(Pin(number)) for number in pins] for port, pins in MOTOR_PINS.items()}
pulses = {port: 0 for port in ENCODER_PINS}
echo_pins = ECHO_PINS and (Pin(ECHO_PINS[0], Pin.OUT), Pin(ECHO_PINS[1], Pin.IN))
bumper = None if BUMPER_PIN is None else Pin(BUMPER_PIN, Pin.IN, Pin.PULL_UP)


def drive(percents: dict[str, int]) -> None:
    for port, (forward, backward) in motors.items():
        percent = percents.get(port, 0)
        power = LEAST_POWER + min(abs(percent), 100) * (100 - LEAST_POWER) // 100
        duty = power * 65535 // 100
        forward.duty_u16(duty if percent > 0 else 0)
        backward.duty_u16(duty if percent < 0 else 0)


def count_pulses(port: str) -> None:
    first, second = [Pin(number, Pin.IN, Pin.PULL_UP) for number in ENCODER_PINS[port]]

    def count(_: Pin) -> None:
        pulses[port] += 1 if second.value() else -1

    first.irq(count, Pin.IRQ_RISING)


def describe() -> str:
    fitted = (("encoders", pulses), ("echo", echo_pins), ("bumper", bumper))
    sensors = ",".join(name for name, part in fitted if part)
    sizes = f"wheel={WHEEL} track={TRACK} speed={SPEED}"
    return "robot motors=" + "".join(list(motors)) + f" {sizes} sensors={sensors} name={NAME}"


def measure() -> str:
    text = "state"
    for port, count in pulses.items():
        text += f" {port}={count * 360 // PULSES_PER_TURN}"
    if echo_pins:
        echo_pins[0].on()
        sleep_us(10)
        echo_pins[0].off()
        microseconds = time_pulse_us(echo_pins[1], 1, 12_000)
        if microseconds > 0:
            text += f" echo={microseconds * 343 // 2000}"
    if bumper and not bumper.value():
        text += " bumper=1"
    return text


# ---- The line protocol ----

commanded_at = ticks_ms()


def answer(line: bytes) -> bytes:
    """Obeys a line. One that makes no sense gets no answer."""
    global commanded_at
    try:
        command, *fields = line.decode().split()
        if command in ("go", "stop"):
            drive({field[0]: int(field[2:]) for field in fields})
            commanded_at = ticks_ms()
        elif command not in ("hello", "read"):
            return b""
    except ValueError:
        return b""
    text = (describe() if command == "hello" else measure()).encode()
    return text + f" *{sum(text) % 256}\n".encode()


class Link:
    """Gathers what arrives into lines, and answers each."""

    unfinished = b""

    def answer_all(self, arrived: bytes) -> bytes:
        *lines, rest = (self.unfinished + arrived).split(b"\n")
        self.unfinished = rest[-40:]
        return b"".join([answer(line) for line in lines])


class Cable(Link):
    def __init__(self) -> None:
        self.poller = uselect.poll()
        self.poller.register(usys.stdin, uselect.POLLIN)

    def serve(self) -> None:
        arrived = b""
        while len(arrived) < 100 and self.poller.poll(0):
            arrived += usys.stdin.buffer.read(1)
        usys.stdout.buffer.write(self.answer_all(arrived))


class Radio(Link):
    def __init__(self) -> None:
        import bluetooth

        service, incoming, outgoing = [
            bluetooth.UUID(f"6E40000{part}-B5A3-F393-E0A9-E50E24DCCA9E") for part in (1, 2, 3)
        ]
        self.advert = b"\x02\x01\x06\x11\x07" + bytes(service)
        self.connection: int | None = None
        self.arrivals: list[bytes] = []
        self.ble = bluetooth.BLE()
        self.ble.active(True)
        self.ble.irq(self.notice)
        parts = ((incoming, bluetooth.FLAG_WRITE), (outgoing, bluetooth.FLAG_NOTIFY))
        ((self.incoming, self.outgoing),) = self.ble.gatts_register_services(((service, parts),))
        self.advertise()

    def advertise(self) -> None:
        name = NAME.encode()[:29]
        self.ble.gap_advertise(100_000, self.advert, resp_data=bytes([len(name) + 1, 9]) + name)

    def notice(self, event: int, details: tuple[int, ...]) -> None:
        connected, disconnected, written = 1, 2, 3
        if event == connected:
            self.connection = details[0]
        elif event == disconnected:
            self.connection = None
            self.advertise()
        elif event == written:
            self.arrivals.append(self.ble.gatts_read(self.incoming))

    def serve(self) -> None:
        while self.arrivals:
            said, connection = self.answer_all(self.arrivals.pop(0)), self.connection
            try:
                for start in range(0, len(said) if connection is not None else 0, 20):
                    self.ble.gatts_notify(connection, self.outgoing, said[start : start + 20])
            except OSError:
                pass  # The link is full, or has just dropped. Botyard asks again.


def main() -> None:
    for inputs in motors.values():
        for pwm in inputs:
            pwm.freq(1000)
    drive({})
    for port in pulses:
        count_pulses(port)
    links: list[Cable | Radio] = [Cable()]
    try:
        links.append(Radio())
    except ImportError:
        print("This board has no Bluetooth, so connect it by its cable.")
    while True:
        for link in links:
            link.serve()
        if ticks_diff(ticks_ms(), commanded_at) >= LIFETIME:
            drive({})
        sleep_ms(2)


try:
    main()
finally:
    # A pin would go on driving its motor after a mistake, or after Ctrl+C.
    drive({})
