# Lets Botyard drive the robot from a web page. After a change, run scripts/compile-hub-program.
# The smallest hub has no slices and no fractions, so neither is used.
from pybricks.hubs import ThisHub
from pybricks.parameters import Port
from pybricks.pupdevices import ForceSensor, Motor, UltrasonicSensor
from pybricks.tools import StopWatch, read_input_byte, wait

LIFETIME = 300
hub = ThisHub()
since_command = StopWatch()
motors: dict[str, Motor] = {}
echoes: dict[str, UltrasonicSensor] = {}
bumpers: dict[str, ForceSensor] = {}


def say(text: str) -> None:
    print(text + " *" + str(sum(ord(letter) for letter in text) % 256))


def look_at(letter: str) -> None:
    if not hasattr(Port, letter) or letter in motors or letter in echoes or letter in bumpers:
        return
    port = getattr(Port, letter)
    try:
        motors[letter] = Motor(port)
    except OSError:
        try:
            echoes[letter] = UltrasonicSensor(port)
        except OSError:
            try:
                bumpers[letter] = ForceSensor(port)
            except OSError:
                pass


def describe() -> None:
    for letter in "ABCDEF":
        look_at(letter)
    sensors = "encoders" + (",echo" if echoes else "") + (",bumper" if bumpers else "")
    say("robot motors=" + "".join(list(motors)) + " speed=1000 sensors=" + sensors)


def report() -> None:
    text = "state battery=" + str(hub.battery.voltage())
    for letter, motor in motors.items():
        text += " " + letter + "=" + str(motor.angle())
    for echo in echoes.values():
        distance = echo.distance()
        # It gives 2000 when it hears nothing.
        if distance < 2000:
            text += " echo=" + str(distance)
    if any(bumper.touched() for bumper in bumpers.values()):
        text += " bumper=1"
    say(text)


def go(fields: list[str]) -> None:
    speeds = {field[0]: 10 * int(field.split("=")[1]) for field in fields}
    for letter, motor in motors.items():
        if speeds.get(letter):
            # For a time, so that it stops even if this program hangs.
            motor.run_time(speeds[letter], 700, wait=False)
        else:
            motor.brake()
    since_command.reset()


def obey(words: list[str]) -> None:
    command = words.pop(0)
    if command == "hello":
        describe()
        return
    if command in ("go", "stop"):
        go(words)
    report()


line = ""
while True:
    if since_command.time() >= LIFETIME:
        go([])
    byte = read_input_byte()
    if byte is None:
        wait(2)
    elif byte != 10:
        line += chr(byte)
    else:
        try:
            obey(line.split(" "))
        except (IndexError, ValueError):
            # The hub drops what does not fit its buffer, which can spoil a line.
            go([])
        line = ""
