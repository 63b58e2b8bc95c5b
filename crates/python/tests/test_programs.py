import json
import math
from pathlib import Path

import pytest
from conftest import ROOT, command, examples, play, printed, write

import botyard

ROBOT = "from botyard import robot\n"
ALONE = {"preset": "wander", "group": "bots", "set": {"robots.bots.count": 1}}


def test_moves_return_when_they_are_over_and_the_end_of_the_program_ends_the_run():
    square = "for _ in range(4):\n    assert robot.drive(0.1) and robot.turn(robot.PI / 2)"
    result = play(ROBOT + square, seconds=60, trace=True, **ALONE)
    x, y = result.trace["x"], result.trace["y"]
    assert (result.outcome, result.faults) == ("completed", [])
    assert math.hypot(x[-1] - x[0], y[-1] - y[0]) < 0.001
    assert max(map(math.hypot, x - x[0], y - y[0])) == pytest.approx(0.1 * 2**0.5, abs=0.001)


def test_a_trip_ends_on_arriving_though_its_speeds_are_rounded():
    source = """
        #! knows: map, pose
        from botyard import robot
        for _ in range(12):
            place = robot.random_place()
            assert robot.go_to(place) and robot.distance(robot.here(), place) < 0.03
    """
    result = play(source, seconds=120, **ALONE)
    assert (result.outcome, result.faults) == ("completed", [])


def test_time_passes_only_while_it_waits(capsys):
    source = """
        import time
        from botyard import robot
        sum(range(3_000_000))
        print(robot.time())
        robot.wait()
        print(robot.time())
        robot.wait(2)
        time.sleep(3)
        print(robot.time())
        print(robot.drive(99), robot.blocked())
        robot.turn(1, wait=False)
        print(robot.busy(), robot.blocked())
        robot.stop()
        print(robot.busy(), end="")
    """
    play(source, seconds=99, **ALONE)
    assert printed(capsys) == ["0.0", "0.1", "5.1", "False True", "True False", "False"]


def test_chance_comes_from_the_seed_and_differs_between_robots(capsys):
    source = """
        import random
        import numpy as np
        print(random.random(), np.random.rand(), np.random.default_rng().random(), hash("a"))
    """
    draws = []
    for seed in (1, 1, 2):
        play(source, "wander", "bots", set={"robots.bots.count": 2}, seed=seed)
        draws.append([line.split() for line in printed(capsys)])
    assert draws[0] == draws[1]
    robots = draws[1] + draws[2]
    assert [len({robot[kind] for robot in robots}) for kind in range(4)] == [4, 4, 4, 1]


def test_values_cross_both_ways(capsys):
    source = """
        #! knows: map, pose
        #! param reach = 0.5 in 0..1
        import numpy as np
        from botyard import robot
        here = robot.here()
        print(robot.distance(here, here + np.array([3, 4])), robot.params.reach)
        print(robot.me().radius == robot.me()["radius"], 2 * robot.point(1, 2) - (1, 1))
        kept = robot.grid(0.1)
        kept.set(here, np.float32(3))
        for _ in range(50):
            robot.grid(0.004).add(1)
            robot.wait()
        print(kept.total())
        try:
            robot.range_at("left")
        except robot.RobotError as error:
            print(error)
    """
    assert play(source, **ALONE).faults == []
    assert printed(capsys) == [
        "5.0 0.5",
        "True Point(x=1.0, y=3.0)",
        "3.0",
        "in range_at(bearing), `bearing` must be a finite number, but it is text",
    ]


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("x = (", 2, "SyntaxError"),
        ("robot.wait()\nrobot.stear(1, 0)", 3, "no attribute 'stear'"),
        ("robot.steer(float('nan'), 0)\nrobot.wait()", 2, "`speed` must be a finite number"),
        ("robot.lidar()", 2, "put `#! needs: lidar` at the top"),
        ("robot.wait(-1)", 2, "must be 0 or more"),
        ("import json\njson.loads('?')", 3, "JSONDecodeError"),
        ("input()", 2, "EOFError"),
        ("while True: robot.echo()", 2, "without waiting"),
        ("while True: robot.random()", 2, "without waiting"),
        ("robot.wait()\nsum(range(10**15))", 2, "without waiting"),
        ("robot.wait()\nimport os; os._exit(3)", 2, "process ended"),
    ],
)
def test_a_mistake_stops_the_robot_at_its_line(source, line, cause):
    (fault,) = play(ROBOT + source, thinking=1).faults
    assert fault["line"] == line and cause in fault["message"], fault


def test_a_traceback_shows_only_the_users_lines(capsys):
    play("import json\ndef read():\n    json.loads('?')\nread()")
    files = [line.strip() for line in printed(capsys) if "File" in line]
    assert files == ['File "mine.py", line 4, in <module>', 'File "mine.py", line 3, in read']


def test_a_seeker_may_know_no_more_than_in_rhai():
    with pytest.raises(botyard.Error, match="line 1: it may not know every robot's position"):
        play("#! knows: positions", "hide-and-seek", "seeker")
    (fault,) = play(ROBOT + "robot.positions()", "hide-and-seek", "seeker", 20).faults
    assert "positions needs" in fault["message"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_a_windows_editor_is_the_same_program(encoding):
    source = "#! needs: lidar\n" + ROBOT + "if robot.lidar():\n    robot.drive(0.2)\n"
    clean = play(source)
    Path("MINE.PY").write_bytes(source.replace("\n", "\r\n").replace(" ", "\xa0").encode(encoding))
    saved = botyard.run("goal", set={"robots.robot.behaviour": "MINE.PY", "time_limit": 10})
    assert (saved.digest, saved.faults) == (clean.digest, []) and clean.time > 0.5


def test_a_challenges_entry_replays_beside_a_group_that_has_a_localiser():
    scenario = json.loads(command("show", "localise", "--time", "1").stdout)
    ((name, rival),) = scenario["robots"].items()
    scenario["robots"]["mine"] = {**rival, "behaviour": "mine.py", "params": {}, "start": "random"}
    # It makes no guess, so it is scored only because it is the entry.
    scenario["scripts"] = {"mine.py": {"source": "from botyard import robot\nrobot.wait(9)\n"}}
    scenario["challenge"] = {"group": "mine", "baseline": rival["behaviour"], "seeds": [1, 2]}
    result = botyard.run(write(json.dumps(scenario), f"{name}.json"), trust=True)
    replay = botyard.run(result.link())
    assert (replay.digest, replay.metrics) == (result.digest, result.metrics)


def test_the_link_of_a_run_replays_it_with_no_python():
    result = play((ROOT / "examples/goal.py").read_text(), seconds=60, seed=3)
    assert (result.outcome, result.faults) == ("completed", [])
    assert botyard.run(result.link()).digest == result.digest
    assert "scripts" not in json.loads(command("show", result.link()).stdout)


@pytest.mark.parametrize(
    ("preset", "group", "seconds", "metric", "is_fair"),
    [
        ("hide-and-seek", "seeker", 300, "found", lambda found: found >= 1),
        ("hide-and-seek", "hider", 30, "time_hidden", lambda time: time > 15),
        ("localise", "robot", 60, "rms_error", lambda error: error < 1),
        ("mapping", "robot", 210, "map_error", lambda error: 0.1 < error < 0.9),
        ("coverage", "cleaner", 200, "coverage", lambda share: share > 0.12),
        ("ball-hunt", "hunter", 600, "balls_home", lambda balls: balls >= 0.5),
        ("convoy", "convoy", 150, "balls_home", lambda balls: balls >= 0.5),
        ("swarm-door", "swarm", 15, "through", lambda robots: robots >= 2),
        ("beacon", "finder", 300, "distance", lambda distance: distance < 1),
        ("wander", "bots", 20, "mean_speed", lambda speed: speed > 0.05),
        ("goal", "robot", 30, "travelled", lambda metres: metres > 0.3),
        ("line", "robot", 60, "score", lambda score: 0 < score < 50),
        ("push", "robot", 60, "travelled", lambda metres: metres > 2),
    ],
)
def test_each_starter_works(preset, group, seconds, metric, is_fair):
    crowd = ["--set", f"robots.{group}.count=4"] if group in ("swarm", "bots") else []
    link = command("challenge", preset, "--group", group, "--python", *crowd).stdout.strip()
    runs = botyard.compare(link, seeds=range(1, 5), set={"time_limit": seconds}, trust=True)
    assert is_fair(runs[metric].mean()) and not any(runs["fault"]), runs


def test_each_of_the_tutorials_seekers_is_better_than_the_last():
    names = [write(it, f"{step}.py") for step, it in enumerate(examples("docs/learn/tutorial.md"))]
    runs = botyard.compare("hide-and-seek", {"robots.seeker.behaviour": names}, seeds=range(1, 13))
    times = list(runs["time"].reshape(3, -1).mean(axis=1))
    assert times == sorted(times, reverse=True) and not any(runs["fault"]), times
