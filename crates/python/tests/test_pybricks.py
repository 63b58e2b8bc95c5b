import math
import textwrap

import pytest
from conftest import examples, play, printed

HEAD = """
from pybricks.hubs import PrimeHub
from pybricks.parameters import Axis, Button, Color, Direction, Icon, Port, Side, Stop
from pybricks.pupdevices import ColorSensor, ForceSensor, Motor, Remote, UltrasonicSensor
from pybricks.robotics import DriveBase
from pybricks.tools import StopWatch, multitask, run_task, wait
hub = PrimeHub()
left, right = Motor(Port.A, Direction.COUNTERCLOCKWISE), Motor(Port.B)
base = DriveBase(left, right, 56, 112)
"""
FLOOR = {
    "robots.bots": {"count": 1, "model": "rover", "start": {"at": [[1, 1, 0]]}},
    "arena": {"floor": {"outline": [[0, 0], [2, 0], [2, 2], [0, 2]]}},
    "tick": 0.05,
}


def drive(source, head=HEAD, seconds=30, settings=None, **options):
    group = {**FLOOR["robots.bots"], "behaviour": "mine.py"}
    settings = {**FLOOR, "robots.bots": group, **(settings or {})}
    source = head + textwrap.dedent(source)
    return play(source, "wander", "bots", seconds, settings, trace=True, **options)


def assert_ends_at(result, forward, right, clockwise):
    assert (result.outcome, result.faults) == ("completed", [])
    x, y, heading = (result.trace[column][-1] for column in ("x", "y", "heading"))
    assert math.hypot(1000 * (x - 1) - forward, 1000 * (1 - y) - right) < 10
    assert abs((math.degrees(heading) + clockwise + 180) % 360 - 180) < 2


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize(
    ("source", "end"),
    [
        ("base.straight(500)", (500, 0, 0)),
        ("base.turn(90)", (0, 0, 90)),
        ("base.straight(500); base.turn(180); base.straight(500); base.turn(-180)", (0, 0, 0)),
        ("base.use_gyro(True)\nfor _ in range(4): base.straight(300); base.turn(90)", (0, 0, 0)),
        ("base.arc(200, angle=90)", (200, 200, 90)),
        ("base.arc(-200, distance=-314)", (-200, -200, 90)),
        ("base.curve(-200, 90)", (-200, 200, -90)),
        ("base.straight(200, then=Stop.NONE); base.curve(150, -90)", (350, -150, -90)),
        ("base.settings(straight_speed=450); base.straight(-600, Stop.COAST)", (-600, 0, 0)),
        ("base.drive(100, 0); wait(3000); base.drive(0, 0); wait(500)", (300, 0, 0)),
        ("left.run_angle(300, 360, wait=False); right.run_target(300, 360)", (176, 0, 0)),
        ("left.run_angle(300, 360)", (56, 56, 90)),
    ],
)
def test_it_moves_as_pybricks_says_to_a_centimetre_and_two_degrees(source, end, seed):
    assert_ends_at(drive(source, seed=seed), *end)


def test_it_has_the_speeds_and_accelerations_of_a_spike_prime_driving_base(capsys):
    drive("""
        print(base.settings())
        watch = StopWatch()
        base.straight(500)
        print(watch.time())
        watch.reset()
        left.run_time(400, 1000)
        print(watch.time(), base.distance(), round(hub.imu.heading()))
    """)
    settings, straight, timed = printed(capsys)
    assert settings == "(195, 733, 166, 750)"
    assert int(straight) == pytest.approx(1000 * (500 / 195 + 195 / 733), abs=100)
    milliseconds, *pose = map(int, timed.split())
    assert milliseconds == pytest.approx(1025, abs=60)
    assert pose == pytest.approx([578, 80], abs=2)


def test_the_build_can_be_changed_and_a_drive_base_on_other_ports_says_how():
    head = HEAD.replace("Port.A, Direction.COUNTERCLOCKWISE", "Port.E").replace("56", "88")
    assert "on Port.E and Port.B, but" in drive("", head).faults[0]["message"]
    build = {"robots.bots.params": {"left_port": "E", "left_reversed": False, "wheel_size": 88}}
    assert_ends_at(drive("base.straight(300)", head, settings=build), 300, 0, 0)


def test_sensors_read_in_its_units_and_a_loop_that_never_waits_lets_time_pass(capsys):
    tape = {"arena.markings": [{"line": [[1.5, 0], [1.5, 2]], "colour": "red"}]}
    result = drive(
        """
        colour, eyes, button = ColorSensor(Port.C), UltrasonicSensor(Port.D), ForceSensor(Port.E)
        assert abs(eyes.distance() - 920) < 30 and colour.reflection() > 95
        print(colour.color(), button.pressed())
        base.drive(100, 0)
        while colour.color() != Color.RED:
            pass
        assert abs(base.distance() - 435) < 12, base.distance()
        while not button.pressed():
            wait(10)
        base.stop()
        wait(500)
        print(button.force())
        base.straight(-20)
        print(button.touched())
        """,
        settings=tape,
    )
    assert (result.faults, printed(capsys)) == ([], ["Color.WHITE False", "10.0", "False"])


def test_colours_can_be_named_listed_and_looked_up(capsys):
    drive("""
        Color["MAT"] = Color(80, 40, 60)
        print(Color.MAT, Color["RED"] >> 120 == Color.GREEN, list(Color)[-1], Color.MAT.s)
    """)
    assert printed(capsys) == ["Color.MAT True MAT 40"]


def test_tasks_run_together_and_the_loser_of_a_race_is_stopped(capsys):
    result = drive("""
        arm, watch = Motor(Port.C, gears=[12, 36]), StopWatch()
        async def wave():
            await arm.run_angle(200, 90)
            await hub.speaker.play_notes(["C4/8", "R/8"])
            return await UltrasonicSensor(Port.D).distance() < 2000
        async def main():
            print(await multitask(base.straight(200), wave()), arm.angle(), watch.time() // 500)
            await multitask(base.straight(700), wait(1000), race=True)
            await wait(1000)
            print(base.done(), base.distance() // 50)
        run_task(main())
    """)
    assert (result.faults, printed(capsys)) == ([], ["(None, True) 90 2", "True 7"])


def test_a_wheel_stalls_at_a_wall_and_an_arm_at_its_stop(capsys):
    result = drive("""
        print(Motor(Port.C).run_until_stalled(-200))
        base.straight(5000, wait=False)
        while not base.stalled():
            wait(10)
        print(base.done())
    """)
    assert (result.outcome, printed(capsys)) == ("completed", ["-90", "False"])


def test_the_light_display_and_speaker_take_the_time_that_they_should(capsys):
    result = drive("""
        from micropython import const
        from umath import pi
        watch = StopWatch()
        hub.light.blink(Color.RED * 0.5, [100, const(100)])
        hub.display.animate([Icon.HEART * level / 100 for level in (50, 100)], 30)
        hub.speaker.beep(440, 200)
        hub.display.number(-42)
        hub.display.pixel(1, 2, 50)
        hub.display.text("Hi!")
        print(watch.time() // 10)
    """)
    assert (result.faults, printed(capsys)) == ([], ["185"])


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("Remote()", "Remote is not simulated"),
        ("left.load()", "Motor.load is not simulated"),
        ("hub.ble.broadcast(1)", "PrimeHub.ble is not simulated"),
        ("from pybricks.iodevices import PUPDevice; PUPDevice(1)", "iodevices.PUPDevice is not"),
    ],
)
def test_what_is_not_simulated_says_so_by_name_at_its_line(source, name):
    (fault,) = drive(source).faults
    assert name in fault["message"] and fault["line"] == HEAD.count("\n")


def test_the_example_in_the_manual_drives_its_square():
    (source,) = examples("docs/learn/pybricks.md")
    assert_ends_at(drive(source, head=""), 0, 0, 0)
