# Botyard put this here, to drive the robot from a web page. It is safe to delete.
import distance_sensor
import force_sensor
import hub
import motor
import runloop
from utime import ticks_diff, ticks_ms

PORTS = "ABCDEF"
LIFETIME = 300
tunnel = hub.config["module_tunnel"]
inbox: list[bytes] = []
motors: list[int] = []
echoes: list[int] = []
bumpers: list[int] = []


def say(text: str) -> None:
    tunnel.send((text + " *" + str(sum(text.encode()) % 256) + "\n").encode())


def describe() -> None:
    for ports, read in (
        (motors, motor.relative_position),
        (echoes, distance_sensor.distance),
        (bumpers, force_sensor.pressed),
    ):
        ports.clear()
        for port in range(6):
            try:
                read(port)
                ports.append(port)
            except OSError:
                pass
    sensors = "encoders" + (",echo" if echoes else "") + (",bumper" if bumpers else "")
    say("robot motors=" + "".join(PORTS[it] for it in motors) + " speed=1000 sensors=" + sensors)


def report() -> None:
    text = "state battery=" + str(hub.battery_voltage())
    for port in motors:
        text += " " + PORTS[port] + "=" + str(motor.relative_position(port))
    if echoes:
        text += " echo=" + str(distance_sensor.distance(echoes[0]))
    if any(force_sensor.pressed(port) for port in bumpers):
        text += " bumper=1"
    say(text)


def go(fields: list[str]) -> None:
    percents = {field[0]: int(field[2:]) for field in fields}
    for port in motors:
        speed = 10 * percents.get(PORTS[port], 0)
        if speed:
            # For a time, so that it stops even if this program hangs.
            motor.run_for_time(port, 500, speed, acceleration=5000, deceleration=10000)
        else:
            motor.stop(port)


async def main() -> None:
    is_heard, since = False, ticks_ms()
    while True:
        while inbox:
            is_heard = True
            for line in inbox.pop(0).decode().strip().split("\n"):
                words = line.split(" ")
                if words[0] == "hello":
                    describe()
                    continue
                if words[0] in ("go", "stop"):
                    go(words[1:])
                    since = ticks_ms()
                report()
        if ticks_diff(ticks_ms(), since) >= LIFETIME:
            go([])
            since = ticks_ms()
            if not is_heard:
                describe()
        await runloop.sleep_ms(5)


tunnel.callback(lambda data: inbox.append(bytes(data)))
runloop.run(main())
