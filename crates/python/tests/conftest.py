import re
import subprocess
import sys
import textwrap
import warnings
from pathlib import Path

import pytest

import botyard

ROOT = Path(__file__).parents[3]


def examples(page, language="python"):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(source, name="mine.py"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(textwrap.dedent(source).lstrip())
    return name


def play(source, preset="goal", group="robot", seconds=10, set=None, **options):
    name = write(source)
    settings = {f"robots.{group}.behaviour": name, "time_limit": seconds, **(set or {})}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return botyard.run(preset, set=settings, **options)


def command(*words, code=0):
    done = subprocess.run(
        [sys.executable, "-m", "botyard", *words], capture_output=True, text=True, check=False
    )
    assert done.returncode == code, done.stderr
    return done


def printed(capsys):
    return [line.split(": ", 1)[1] for line in capsys.readouterr().out.splitlines()]
