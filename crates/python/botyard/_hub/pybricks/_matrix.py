"""Pybricks's small matrices, which hold its axes and its pictures."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import Any


class Matrix:
    def __init__(self, rows: Iterable[Iterable[float]]) -> None:
        self._rows = [[float(value) for value in row] for row in rows]
        if len({len(row) for row in self._rows}) != 1:
            raise ValueError("a Matrix needs rows of one length")
        self.shape = len(self._rows), len(self._rows[0])

    @property
    def T(self) -> Matrix:
        return Matrix(zip(*self._rows, strict=True))

    def __iter__(self) -> Iterator[float]:
        return (value for row in self._rows for value in row)

    def __len__(self) -> int:
        return math.prod(self.shape)

    def __getitem__(self, index: int | tuple[int, int]) -> float:
        return self._rows[index[0]][index[1]] if isinstance(index, tuple) else list(self)[index]

    def __add__(self, other: Matrix) -> Matrix:
        if self.shape != other.shape:
            raise ValueError("these matrices have different shapes")
        pairs = zip(self._rows, other._rows, strict=True)
        return Matrix(map(sum, zip(*rows, strict=True)) for rows in pairs)

    def __sub__(self, other: Matrix) -> Matrix:
        return self + -other

    def __neg__(self) -> Matrix:
        return -1 * self

    def __rmul__(self, factor: float) -> Matrix:
        return Matrix([value * factor for value in row] for row in self._rows)

    def __mul__(self, other: Matrix | float) -> Any:
        if not isinstance(other, Matrix):
            return other * self
        product = Matrix(
            [sum(a * b for a, b in zip(row, column, strict=True)) for column in other.T._rows]
            for row in self._rows
        )
        return product[0] if len(product) == 1 else product

    def __truediv__(self, divisor: float) -> Matrix:
        return 1 / divisor * self

    def __abs__(self) -> float:
        return math.hypot(*self)

    def __repr__(self) -> str:
        return f"Matrix({[[round(value, 3) for value in row] for row in self._rows]})"


def vector(*parts: float) -> Matrix:
    return Matrix([part] for part in parts)


def cross(a: Matrix, b: Matrix) -> Matrix:
    return vector(*(a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)))
