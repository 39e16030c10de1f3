"""Randomness that depends only on its arguments, so that every run draws the same."""

from functools import lru_cache
from math import floor


@lru_cache(maxsize=None)
def chance(*keys):
    """A number from 0 up to 1 for some integers."""
    state = 0x9E3779B9
    for key in keys:
        state = (state ^ key) * 0x85EBCA6B & 0xFFFFFFFF
        state = (state ^ state >> 15) * 0xC2B2AE35 & 0xFFFFFFFF
        state ^= state >> 13
    return state / 2**32


def pick(choices, *keys):
    return choices[int(chance(*keys) * len(choices))]


def ease(t):
    t = max(0, min(1, t))
    return t * t * (3 - 2 * t)


def hills(x, y, step, period, seed):
    """Smooth noise from -1 to 1, with bumps `step` apart, that repeats every (width, height)."""
    columns, rows = period[0] // step, period[1] // step
    column, row = floor(x / step), floor(y / step)
    across, down = ease(x / step - column), ease(y / step - row)

    def along(j):
        left, right = (chance(i % columns, j % rows, seed) for i in (column, column + 1))
        return left + (right - left) * across

    return 2 * (along(row) * (1 - down) + along(row + 1) * down) - 1
