"""The hub. Every kind is simulated as the largest, which has all that the others do."""

import bisect
import colorsys
import itertools
import re
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any

from botyard import robot

from . import _pictures
from ._imu import IMU
from ._matrix import Matrix
from ._tasks import at_once, sequence
from ._unsupported import Simulated, missing, remark
from ._world import world
from .parameters import Button, Color, Icon, Side

EV3Brick = missing("EV3Brick")
NXTBrick = missing("NXTBrick")

_NOTE = re.compile(r"(?:R|([A-G])([#b]?)([2-8]))/(\d+)(\.?)(_?)")
#: Semitones above C.
_SCALE = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


class _Animated(Simulated):
    def _animate(
        self, show: Callable[[Any], None], frames: Sequence[Any], milliseconds: Iterable[float]
    ) -> None:
        began, ends = world.now, list(itertools.accumulate(milliseconds))
        if not ends or ends[-1] <= 0:
            raise ValueError("an animation needs some frames, and some time for them")

        def update() -> None:
            moment = 1000 * (world.now - began) % ends[-1]
            show(frames[bisect.bisect(ends, moment) % len(frames)])

        world.controllers[type(self)] = update
        update()

    def _hold_still(self) -> None:
        world.controllers.pop(type(self), None)
        at_once(None)


class ColorLight(_Animated):
    def on(self, color: Color) -> None:
        self._hold_still()
        self._show(color)

    def off(self) -> None:
        self.on(Color.NONE)

    def blink(self, color: Color, durations: Sequence[float]) -> None:
        self._animate(self._show, [color, Color.NONE], durations)

    def animate(self, colors: Sequence[Color], interval: float) -> None:
        self._animate(self._show, colors, [interval] * len(colors))

    def _show(self, color: Color) -> None:
        parts = colorsys.hsv_to_rgb(color.h / 360, color.s / 100, max(color.v, 0) / 100)
        robot.show_light("#" + bytes(round(255 * part) for part in parts).hex())


class LightMatrix(_Animated):
    def __init__(self) -> None:
        self._shown, self._quarters = Icon.EMPTY, 0

    def orientation(self, up: Side) -> None:
        self._quarters = {Side.RIGHT: 1, Side.BOTTOM: 2, Side.FRONT: 2, Side.LEFT: 3}.get(up, 0)

    def icon(self, icon: Any) -> None:
        self._hold_still()
        self._show(icon)

    def off(self) -> None:
        self.icon(Icon.EMPTY)

    def pixel(self, row: int, column: int, brightness: float = 100) -> None:
        self.icon(
            [brightness if (y, x) == (row, column) else self._shown[y, x] for x in range(5)]
            for y in range(5)
        )

    def animate(self, matrices: Sequence[Any], interval: float) -> None:
        self._animate(self._show, matrices, [interval] * len(matrices))

    def number(self, number: float) -> None:
        self.icon(_pictures.number(int(number)))

    def char(self, char: str) -> None:
        self.icon(_pictures.letter(char))

    def text(self, text: str, on: float = 500, off: float = 50) -> Any:
        def letters() -> Generator[float, None, None]:
            for character in text:
                self.char(character)
                yield on / 1000
                self.off()
                yield off / 1000

        return sequence(letters())

    def _show(self, icon: Any) -> None:
        shown = icon if isinstance(icon, Matrix) else Matrix(icon)
        if shown.shape != (5, 5):
            raise ValueError("an icon has 5 rows of 5 pixels")
        self._shown = shown
        robot.show_pixels(_pictures.turned(shown, self._quarters) / 100)


class Speaker(Simulated):
    _volume = 100.0

    def volume(self, volume: float | None = None) -> Any:
        if volume is None:
            return self._volume
        self._volume = volume
        return None

    def beep(self, frequency: float = 500, duration: float = 100) -> Any:
        if duration < 0:
            self._sound(frequency)
            return sequence(self._play([]))
        return sequence(self._play([(frequency, duration / 1000)]))

    def play_notes(self, notes: Iterable[str], tempo: float = 120) -> Any:
        return sequence(self._play(tone for note in notes for tone in _tones(note, tempo)))

    def _sound(self, frequency: float) -> None:
        robot.show_tone(min(max(frequency, 0), 24_000) if self._volume > 0 else 0)

    def _play(self, tones: Iterable[tuple[float, float]]) -> Generator[float, None, None]:
        for frequency, seconds in tones:
            self._sound(frequency)
            try:
                yield seconds
            finally:
                self._sound(0)


def _tones(note: str, tempo: float) -> list[tuple[float, float]]:
    """Frequencies and seconds. Unless a note is tied to the next, its last eighth is silent."""
    if not (parts := _NOTE.fullmatch(note)):
        raise ValueError(f"{note!r} is not a note such as 'C4/4', 'F#5/8.' or 'R/2'")
    name, accidental, octave, fraction, dot, tie = parts.groups()
    seconds = 240 / tempo / int(fraction) * (1.5 if dot else 1)
    if name is None:
        return [(0, seconds)]
    semitones = 12 * (int(octave) - 4) + _SCALE[name] - 9 + {"#": 1, "b": -1, "": 0}[accidental]
    frequency = 440 * 2 ** (semitones / 12)
    return [(frequency, seconds)] if tie else [(frequency, seconds * 7 / 8), (0, seconds / 8)]


class Keypad(Simulated):
    def pressed(self) -> set[Button]:
        remark("nobody can press the simulated hub's buttons")
        return at_once(set())


class Battery(Simulated):
    def voltage(self) -> int:
        charge = robot.battery()
        return at_once(round(6_800 + 1_500 * (1 if charge is None else charge)))


class System(Simulated):
    def set_stop_button(self, button: Any) -> None:
        """There are no buttons to press, so this is accepted and changes nothing."""

    def shutdown(self) -> None:
        raise SystemExit


class PrimeHub(Simulated):
    def __init__(self, top_side: Any = None, front_side: Any = None, **radio: Any) -> None:
        """However the hub is said to be mounted, it then reads in the robot's own axes."""
        self.light, self.display, self.speaker = ColorLight(), LightMatrix(), Speaker()
        self.imu, self.buttons, self.battery, self.system = IMU(), Keypad(), Battery(), System()


CityHub = EssentialHub = InventorHub = MoveHub = TechnicHub = ThisHub = PrimeHub
