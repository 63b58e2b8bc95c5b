"""Runs a robot's program with its pins, motors, radio and clock faked. micropython.rs is the world.

Each sleep lasts one step of that world. A hub's timed moves never end here, so that only the
program's own watchdog can stop the wheels.
"""

import io
import json
import math
import os
import sys

BOARD = sys.argv[1]
DEGREE = math.pi * (0.056 if BOARD in ("spike", "pybricks") else 0.065) / 360
# A hub's left motor is mounted the other way round, and it has an arm on its third port.
SIGNS = (-1, 1, 0)
ECHO_PORT, BUMPER_PORT = 3, 4

program = bytes(json.loads(sys.stdin.readline()))
world = json.loads(sys.stdin.readline())
speeds = [0.0, 0.0, 0.0]
heard = list(world["heard"])
said = []
after_step = []


def sleep(_=0):
    sys.stdout.write(json.dumps([speeds[:2], said]) + "\n")
    said.clear()
    world.update(json.loads(sys.stdin.readline()))
    heard.extend(world["heard"])
    for act in after_step:
        act()


def take_heard():
    taken = bytes(heard)
    heard.clear()
    return taken


class Fake:
    def __init__(self, **parts):
        for name, part in parts.items():
            setattr(self, name, part)


def module(name, **parts):
    sys.modules[name] = Fake(**parts)


def on_port(port, ports, value=None):
    if port not in ports:
        raise OSError(19)
    return value


def angle(port):
    on_port(port, (0, 1, 2))
    return round((world["travel"] + [0])[port] / DEGREE * SIGNS[port])


def turn(port, speed):
    speeds[port] = speed * DEGREE * SIGNS[port]


def millimetres(nothing):
    return nothing if world["echo"] is None else round(1000 * world["echo"])


def fake_spike():
    def listen(callback):
        after_step.append(lambda: heard and callback(memoryview(take_heard())))

    def run(coroutine):
        for _ in coroutine:
            sleep()

    tunnel = Fake(callback=listen, send=said.extend)
    module("hub", config={"module_tunnel": tunnel}, battery_voltage=lambda: 8200)
    module(
        "motor",
        relative_position=angle,
        run_for_time=lambda port, _, speed, acceleration, deceleration: turn(port, speed),
        stop=lambda port: turn(port, 0),
    )
    module("distance_sensor", distance=lambda port: on_port(port, [ECHO_PORT], millimetres(-1)))
    module("force_sensor", pressed=lambda port: on_port(port, [BUMPER_PORT], world["is_pressed"]))
    module("runloop", run=run, sleep_ms=lambda _: iter([None]))


def fake_pybricks():
    def motor(port):
        angle(port)
        return Fake(
            angle=lambda: angle(port),
            run_time=lambda speed, _, wait: turn(port, speed),
            brake=lambda: turn(port, 0),
        )

    class StopWatch:
        def __init__(self):
            self.reset()

        def reset(self):
            self.began = world["now"]

        def time(self):
            return world["now"] - self.began

    echo, bumper = (
        Fake(distance=lambda: millimetres(2000)),
        Fake(touched=lambda: world["is_pressed"]),
    )
    module("pybricks", __path__="pybricks")
    module("pybricks.hubs", ThisHub=lambda: Fake(battery=Fake(voltage=lambda: 8200)))
    module("pybricks.parameters", Port=Fake(A=0, B=1, C=2, D=3, E=4))
    module(
        "pybricks.pupdevices",
        Motor=motor,
        UltrasonicSensor=lambda port: on_port(port, [ECHO_PORT], echo),
        ForceSensor=lambda port: on_port(port, [BUMPER_PORT], bumper),
    )
    module(
        "pybricks.tools",
        StopWatch=StopWatch,
        read_input_byte=lambda: heard.pop(0) if heard else None,
        wait=sleep,
    )


def fake_pins():
    levels, handlers, duties, pulses = {}, {}, {}, [0, 0]

    class Pin:
        IN = OUT = PULL_UP = IRQ_RISING = None

        def __init__(self, number, *_):
            self.number = number
            self.on = self.off = lambda: None

        def value(self):
            return not world["is_pressed"] if self.number == 13 else levels[self.number]

        def irq(self, handler, _):
            handlers[self.number] = handler

    def set_duty(number, duty):
        # These motors stand still below a fifth of full power.
        duties[number] = max(0, duty / 65535 - 0.2) / 0.8 * 700 * DEGREE
        speeds[:2] = [duties.get(pin, 0) - duties.get(pin + 1, 0) for pin in (16, 18)]

    def pulse():
        for wheel, pin in enumerate((21, 26)):
            while way := round(world["travel"][wheel] / DEGREE) - pulses[wheel]:
                levels[pin + 1] = way > 0
                pulses[wheel] += 1 if way > 0 else -1
                handlers[pin](None)

    after_step.append(pulse)
    module(
        "machine",
        Pin=Pin,
        PWM=lambda pin: Fake(freq=lambda _: None, duty_u16=lambda it: set_duty(pin.number, it)),
        time_pulse_us=lambda *_: millimetres(-1) * 2000 // 343,
    )


def fake_links():
    def read(count):
        assert count == 1 and heard[0] != 3, "Ctrl+C would end the program"
        return bytes([heard.pop(0)])

    def notify(connection, handle, data):
        assert (connection, handle) == (64, 11) and len(data) <= 20
        said.extend(data)

    def listen(handler):
        if BOARD == "radio":
            after_step.append(lambda: heard and (handler(1, (64,)), handler(3, (64, 10))))

    def advertise(_, advert, resp_data):
        assert len(advert) <= 31 and resp_data[0] == len(resp_data) - 1

    ble = Fake(
        active=lambda _: None,
        irq=listen,
        gatts_register_services=lambda _: ((10, 11),),
        gap_advertise=advertise,
        gatts_read=lambda _: take_heard(),
        gatts_notify=notify,
    )
    module("bluetooth", BLE=lambda: ble, UUID=lambda _: bytes(16), FLAG_WRITE=8, FLAG_NOTIFY=16)
    poller = Fake(register=lambda *_: None, poll=lambda _: BOARD == "cable" and heard)
    module("uselect", poll=lambda: poller, POLLIN=1)
    module("usys", stdin=Fake(buffer=Fake(read=read)), stdout=Fake(buffer=Fake(write=said.extend)))


def run_compiled():
    import builtins

    def print_to_host(text):
        said.extend((text + "\r\n").encode())

    disk = Fake(mount=lambda *_: None, stat=stat, open=lambda *_: io.BytesIO(program))
    os.mount(disk, "/hub")
    sys.path.append("/hub")
    builtins.print = print_to_host
    __import__("uploaded")


def stat(path):
    return on_port(path, ["/uploaded.mpy"], (0x8000,) + (0,) * 9)


module(
    "utime",
    ticks_ms=lambda: world["now"],
    ticks_diff=lambda later, earlier: later - earlier,
    sleep_ms=sleep,
    sleep_us=lambda _: None,
)
if BOARD == "pybricks":
    fake_pybricks()
    run_compiled()
elif BOARD == "spike":
    fake_spike()
else:
    fake_pins()
    fake_links()
exec(program.decode(), {})
