"""Villages. Each stands east of a bridge, with its street along rows 2 and 3 from its centre."""

from .canvas import area
from .ground import Terrain
from .noise import chance, pick

HOME = {
    "inn": [(0, -4)],
    "townhouse": [(5, -5)],
    "cottage": [(-5, -3), (17, 0)],
    "manor": [(11, -3)],
    "hut": [(-17, 0)],
    "farmhouse": [(1, 10)],
    "windmill": [(17, 8)],
    "well": [(-2, -1)],
    "stall": [(2, -2)],
    "lamp": [(-4, 1), (8, 1), (-14, 1)],
    "barrel": [(3, -4), (-3, -4), (4, 10)],
    "sign": [(-6, 1)],
    "cherry": [(13, 0), (-3, 7), (-4, -8)],
    "maple": [(16, -5), (-8, -6)],
    "apple": [(8, -8)],
    "birch": [(-20, 0)],
    "roses": [(9, -2), (-2, 10)],
    "bush": [(14, -3), (15, 0), (-7, -2)],
    "haystack": [(16, 10), (19, 9)],
    "boat": [(-12, 10)],
    "duck": [(-10, 7), (-11, -4)],
    "sheep": [(3, 5)],
    "ram": [(1, 5)],
    "poppies": [(12, 0), (12, -1), (-2, 5), (-1, 5), (-1, 6)],
    "daisies": [(9, -1), (9, 0), (-5, 0), (-6, 0), (-5, -1)],
    "violets": [(12, -2), (13, -2), (5, 8), (5, 9)],
}


def _field(land, left, top, width, height, crops):
    """Crops within a fence, which has a gate to the north."""
    inside = area(left + 1, top + 1, width - 2, height - 2)
    land.reserve(area(left, top - 1, width, height + 3))
    land.cover(area(left + 1, top + 1, width - 1, height - 1), Terrain.SOIL)
    land.fence(set(area(left, top, width, height)) - set(inside) - {(left + 2, top)})
    for x, y in inside:
        crop = crops[(x - left - 1) * len(crops) // (width - 2)]
        land.put(pick(("wheat", "barley"), x, y) if crop == "wheat" else crop, x, y)


def _place(land, name, x, y):
    land.put(name, x, y)
    reach = max((dx for dx, _ in land.catalogue[name].blocks), default=0)
    if reach:
        # Trees in front would hide it.
        land.reserve(area(x - reach - 1, y - 3, 2 * reach + 3, 7))


def home(land, x, y):
    """The village at the start, arranged to be seen as one picture."""
    land.cover(area(x - 2, y - 3, 6, 7) + area(x - 3, y - 1, 12, 5), Terrain.PAVING)
    land.cover(area(x + 5, y - 4, 1, 4) + area(x + 4, y - 2, 4, 1), Terrain.PAVING)
    land.cover(area(x + 11, y - 2, 1, 5) + area(x + 8, y + 4, 2, 2), Terrain.ROAD)
    land.reserve(area(x - 6, y - 3, 20, 9))
    for name, places in HOME.items():
        for dx, dy in places:
            _place(land, name, x + dx, y + dy)
    _field(land, x + 6, y + 5, 9, 6, ("cabbages", "pumpkins", "wheat"))


def hamlet(land, x, y):
    """A row of houses, with a farm across the street."""
    left = x - 5
    while left < x + 14:
        name = pick(("inn", "farmhouse", "manor", "cottage", "hut", "townhouse"), left, y)
        reach = max(dx for dx, _ in land.catalogue[name].blocks)
        row = y - 1 - int(chance(left, y, 1) * 3)
        _place(land, name, left + reach, row)
        land.cover(area(left + reach, row + 1, 2, y + 2 - row), Terrain.ROAD)
        left += 2 * reach + 1
        land.put(pick(("barrel", "roses", "bush", "lamp", "well"), left, y, 2), left, row)
        left += 2
    _field(land, x - 3, y + 6, 8, 6, pick((("cabbages", "pumpkins"), ("wheat",)), x, y))
    _field(land, x + 6, y + 6, 7, 8, ("wheat",))
    _place(land, pick(("windmill", "hut"), x, y, 3), x + 16, y + 9)
    for dx, dy in area(0, 0, 3, 2):
        land.put("apple", x - 3 + 3 * dx + dy, y + 15 + 2 * dy)
