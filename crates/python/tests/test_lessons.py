import csv
import json
import re
import shutil

import pytest
from conftest import ROOT, command, play, printed, write

SETS = json.loads((ROOT / "lessons/sets.json").read_text())
LESSONS = [f"{it['folder']}/{name}" for it in SETS for name in it["lessons"]]


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_solution_passes_and_neither_the_starter_nor_an_empty_program_does(lesson):
    write("", "class/empty.py")
    shutil.copy(ROOT / f"lessons/{lesson}.py", "class/starter.py")
    shutil.copy(ROOT / f"tests/solutions/{lesson}.py", "class/solution.py")
    command("grade", str(ROOT / f"lessons/{lesson}.json"), "class", "--trust", "--csv", "marks.csv")
    with open("marks.csv", encoding="utf-8") as file:
        rows = {row["submission"]: row for row in csv.DictReader(file)}
    assert {name: row["stopped"] for name, row in rows.items()} == dict.fromkeys(rows, "0")
    assert {name: has_passed(row) for name, row in rows.items()} == {
        "empty.py": False,
        "solution.py": True,
        "starter.py": False,
    }


def has_passed(row):
    return row["grade"] != "Not yet" if row["grade"] else row["beats_baseline"] == "true"


def test_every_block_runs_and_every_sensor_has_one(capsys):
    source = (ROOT / "tests/every-block.py").read_text()
    result = play(source, seconds=20)
    assert (result.faults, printed(capsys)[-1]) == ([], 'the "end": 3')
    # The engine's own sensors come first, and end with SLAM.
    sensors = [it["name"] for it in json.loads(command("list", "--json").stdout)["sensors"]]
    needs = re.match(r"#! needs: (.*)", source)[1].split(", ")
    assert set(needs) >= set(sensors[: sensors.index("slam") + 1])
