"""Pictures for the display of 5 by 5 pixels. In the font, each digit in base 32 is a row of bits."""

from ._matrix import Matrix

_FONT = dict(
    zip(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 .,!?-+=:<>*/()_'",
        """
        CIUII SISIS EGGGE SIIIS UGSGU UGSGG EGJHE IIUII E444E U22IC IKOKI GGGGU HRLHH HPLJH CIIIC
        SISGG CIIC6 SISIH EGC2S V4444 IIIIC HHHA4 HHLRH IICII HA444 U48GU CIIIC 4C44E S2CGU U24IC
        6AIV2 UGS2S 6OSIC U248G CICIC CIE2C 00000 00004 00048 44404 C2404 00E00 04E40 0E0E0 04040
        24842 84248 0A4A0 1248G 24442 84448 0000V 44000
        """.split(),  # noqa: SIM905
        strict=True,
    )
)
#: Two columns wide, so that a number below 100 fits.
_NARROW_DIGITS = (
    "33333",
    "11111",
    "31323",
    "31313",
    "22311",
    "32313",
    "32333",
    "31222",
    "33033",
    "33313",
)


def _rows(rows: list[int]) -> Matrix:
    return Matrix([100 * (row >> (4 - column) & 1) for column in range(5)] for row in rows)


def picture(code: str) -> Matrix:
    return _rows([int(row, 32) for row in code])


def letter(character: str) -> Matrix:
    return picture(_FONT.get(character.upper(), "VHHHV"))


def number(value: int) -> Matrix:
    if abs(value) > 99:
        return letter(">" if value > 0 else "<")
    tens, units = (_NARROW_DIGITS[digit] for digit in divmod(abs(value), 10))
    digits = _rows([8 * int(left) + int(right) for left, right in zip(tens, units, strict=True)])
    return digits + picture("00400" if value < 0 else "00000") / 2


def turned(shown: Matrix, quarters: int) -> Matrix:
    """Clockwise."""
    for _ in range(quarters):
        shown = Matrix([shown[4 - column, row] for column in range(5)] for row in range(5))
    return shown


class Icon:
    UP = picture("4EVEE")
    RIGHT, DOWN, LEFT = turned(UP, 1), turned(UP, 2), turned(UP, 3)
    ARROW_UP = picture("4EL44")
    ARROW_RIGHT, ARROW_DOWN = turned(ARROW_UP, 1), turned(ARROW_UP, 2)
    ARROW_LEFT = turned(ARROW_UP, 3)
    ARROW_RIGHT_UP = picture("7358G")
    ARROW_RIGHT_DOWN, ARROW_LEFT_DOWN = turned(ARROW_RIGHT_UP, 1), turned(ARROW_RIGHT_UP, 2)
    ARROW_LEFT_UP = turned(ARROW_RIGHT_UP, 3)
    TRIANGLE_UP = picture("04EV0")
    TRIANGLE_RIGHT, TRIANGLE_DOWN = turned(TRIANGLE_UP, 1), turned(TRIANGLE_UP, 2)
    TRIANGLE_LEFT = turned(TRIANGLE_UP, 3)
    HAPPY, SAD, HEART = picture("RR0HE"), picture("RR0EH"), picture("AVVE4")
    EYE_LEFT, EYE_RIGHT = picture("00OO0"), picture("00330")
    EYE_LEFT_BLINK, EYE_RIGHT_BLINK = picture("000O0"), picture("00030")
    EYE_LEFT_BROW, EYE_RIGHT_BROW = picture("0O000"), picture("03000")
    EYE_LEFT_BROW_UP, EYE_RIGHT_BROW_UP = picture("O0000"), picture("30000")
    EMPTY, FULL, PAUSE = picture("00000"), picture("VVVVV"), picture("0AAA0")
    SQUARE, CIRCLE = picture("0EEE0"), picture("EVVVE")
    CLOCKWISE, COUNTERCLOCKWISE = picture("VH9T9"), picture("VHINI")
    TRUE, FALSE = picture("12KO0"), picture("HA4AH")
