"""Every example in the manual runs. The core's own tests run those in Rhai."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT, command, examples, play, write

import botyard

PAGES = [
    str(path.relative_to(ROOT))
    for path in [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/**/*.md"))]
]
# A figure takes many seeds or generations, and two of either show that its command works.
SHORTENINGS = {"1..200": "1..2", " evolve ": " evolve --generations 2 --population 4 --games 1 "}


def pages_with(language):
    return [page for page in PAGES if examples(page, language)]


def draw_plan(name):
    """Two rooms of 3 x 4 m with a door between them, at 2 cm a pixel."""

    def is_wall(x, y):
        is_within = 10 <= x < 320 and 10 <= y < 220
        is_partition = 162 <= x < 168 and not 90 <= y < 130
        return is_within and (is_partition or not (16 <= x < 314 and 16 <= y < 214))

    pixels = bytes(0 if is_wall(x, y) else 255 for y in range(230) for x in range(330))
    # A picture is known by its contents, and this kind needs no library to write.
    Path(name).write_bytes(b"P5 330 230 255\n" + pixels)


def provide_files(text):
    """Makes the files that a reader is taken to have."""
    for folder in ["examples", "lessons"]:
        Path(folder).symlink_to(ROOT / folder)
    draw_plan("plan.png")
    write(examples("docs/learn/pybricks.md")[0], "square.py")
    write("fn tick() { done(); }", "submissions/ada.rhai")
    Path("challenge.txt").write_text(command("challenge", "beacon").stdout)
    if "office.mcap" in text:
        command("run", "mapping", "--time", "10", "--bag", "office.mcap")


@pytest.mark.parametrize("page", pages_with("sh"))
def test_its_commands_run(page):
    provide_files((ROOT / page).read_text())
    for script in examples(page, "sh"):
        for long, short in SHORTENINGS.items():
            script = script.replace(long, short)
        array = re.search(r"#SBATCH --array=0-(\d+)", script)
        for task in range(int(array[1]) + 1 if array else 1):
            done = subprocess.run(
                ["bash", "-ec", f'botyard() {{ "{sys.executable}" -m botyard "$@"; }}\n{script}'],
                env={**os.environ, "SLURM_ARRAY_TASK_ID": str(task), "SLURM_CPUS_PER_TASK": "2"},
                capture_output=True,
                text=True,
                check=False,
            )
            assert done.returncode == 0 and "warning:" not in done.stderr, script + done.stderr


def test_the_table_of_rooms_is_what_the_command_prints():
    (block,) = examples("docs/floor-plan/cleaning.md", "text")
    typed, _, *shown = block.splitlines()
    assert command(*shlex.split(typed)[2:]).stdout.splitlines()[-len(shown) :] == shown


@pytest.mark.parametrize("page", pages_with("json"))
def test_its_scenarios_do_their_jobs(page):
    for source in examples(page, "json"):
        assert botyard.run(write(source, "scenario.json")).outcome == "completed"


@pytest.mark.parametrize("page", pages_with("python"))
def test_its_python_runs(page):
    preset, group = ("hide-and-seek", "seeker") if "tutorial" in page else ("goal", "robot")
    for source in examples(page):
        if "import robot" in source or "pybricks" in source:
            assert play(source, preset, group, seconds=15).faults == []
        else:
            exec(source, {})


def test_every_option_that_it_names_is_one_that_a_command_has():
    synopsis = examples("docs/reference/command-line.md", "text")[0]
    names = re.findall(r"^botyard (\w+)", synopsis, re.MULTILINE)
    helps = "".join(command(name, "--help").stdout for name in names)
    of_other_programs = {"--locked", "--path", "--git", "--open", "--array", "--cpus-per-task"}
    for page in PAGES:
        if "development" not in page and "drivers" not in page:
            named = set(re.findall(r"(?<![\w-])--[a-z][a-z-]+", (ROOT / page).read_text()))
            assert named - of_other_programs <= set(re.findall(r"--[a-z-]+", helps)), page
