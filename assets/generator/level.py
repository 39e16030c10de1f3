"""A side-scrolling level as Mappy exports it: painted whole, then cut into its distinct tiles."""

import struct

from .canvas import CELL, SCALE, Canvas, area, oval
from .images import bmp, png, scaled_rows
from .noise import chance, hills
from .palette import EARTH, GRASS, MAGENTA, PINE, SLATE, WATER, WHITE, mix, ramp, tone
from .sheets import Sheet, still

ROWS = 34
# For each column, how many cells of earth it has; a dot is a pond.
PROFILE = ("999988777777777777....77777888899999999999776"
           "6666.....66677777777788899999999888877779999")
POND_DEPTH = 5
SCENERY = {
    "spruce": (1, 39, 71), "pine": (3, 29, 69, 86), "oak": (8, 59), "cottage": (13,),
    "cherry": (24,), "inn": (35,), "maple": (45, 78), "birch": (55,), "windmill": (64,),
    "bush": (5, 26, 43, 74), "rock": (16, 47, 82), "lamp": (31,), "roses": (10, 57, 81),
}
SKY = ramp("4f8fd0 62a0d8 78b2e0 92c4e6 b0d6ea d0e6ea eeeedc")
BACKDROP = (480, ROWS * CELL)

MANIFEST = f"""\
; Written by assets/generate.py.

[tileset tiles]
image = tiles.bmp
tile = {CELL * SCALE}x{CELL * SCALE}

[world level]
format = mappy
maps = level.map
ground = tiles
start = 0 20,{ROWS - 10}
background = #{bytes(SKY[0][:3]).hex()}
backdrop = sky.png
backdrop-parallax = 0.5,1
backdrop-repeat = x
"""


def _is_earth(x, y):
    depth = PROFILE[max(0, min(len(PROFILE) - 1, x // CELL))]
    return y // CELL >= ROWS - (2 if depth == "." else int(depth))


def _earth(x, y):
    u, v = x % CELL, y % CELL
    if not _is_earth(x, y - CELL) and PROFILE[x // CELL] != ".":
        turf = 5 + int(chance(u // 2, 1) * 3)
        if v <= turf:
            return EARTH[1] if v == turf else GRASS[6 - v * 5 // turf]
    if not (_is_earth(x - 2, y) and _is_earth(x + 2, y)):
        return EARTH[1] if _is_earth(x - 2, y) else EARTH[3]
    look = int(chance(x // CELL, y // CELL) * 4)
    across, down = u - 3 - 3 * look, v - 12 + look * 5 % 9
    if look and across * across + 2 * down * down < 3 + 2 * look:
        return EARTH[3] if across + 2 * down < 2 else EARTH[1]
    return EARTH[2]


def _picture(catalogue):
    picture = Canvas()
    for name, columns in SCENERY.items():
        for column in columns:
            picture.paste(catalogue[name].frames[0].without_shadow(), column * CELL + CELL // 2,
                          (ROWS - int(PROFILE[column])) * CELL + 2)
    for column, depth in enumerate(PROFILE):
        if depth == ".":
            bank = int(PROFILE[:column].rstrip(".")[-1])
            picture.paste(catalogue["bridge side"].frames[0].without_shadow(),
                          column * CELL + CELL // 2, (ROWS - bank) * CELL + 14)
    surface = (ROWS - POND_DEPTH) * CELL
    for x, y in area(0, (ROWS - 9) * CELL, len(PROFILE) * CELL, 9 * CELL):
        depth = y - surface - (x // 4 % 2)
        if _is_earth(x, y):
            picture[x, y] = _earth(x, y)
        elif depth >= 0:
            picture[x, y] = WATER[6] if depth < 2 else tone(WATER[1:5], 0.9 - depth / 50)
    return picture


def _backdrop():
    """Sky, clouds and three ranges of hills, repeating sideways."""
    width, height = BACKDROP
    sky = Canvas(((x, y), tone(SKY, (y + (x + y) % 2 * 4) / 380)) for x, y in area(0, 0, *BACKDROP))
    for cloud, puff in area(0, 0, 6, 6):
        cx, base = cloud * 80 + puff * 9, 50 + int(chance(cloud, 1) * 190)
        radius = 14 - 3 * abs(puff - 2.5) + 5 * chance(cloud, puff)
        for x, y, _, _ in oval(cx, base - 3, radius, radius):
            if y < base:
                sky[x % width, y] = WHITE if y < base - 3 else SKY[5]
    for level, swing, step, color in ((290, 55, 60, mix(SLATE[4], SKY[4], 0.5)),
                                      (345, 28, 80, mix(PINE[4], SKY[2], 0.6)),
                                      (385, 14, 96, mix(PINE[3], SKY[1], 0.35))):
        for x in range(width):
            top = round(level + swing * hills(x, 0, step, (width, step), level)
                        + swing / 7 * hills(x, 0, 10, (width, 10), level))
            sky.box(x, top, 1, height - top, color)
            sky.box(x, top, 1, 2, mix(color, WHITE, 0.3))
    return sky


def files(catalogue):
    picture, numbers, cells = _picture(catalogue), {}, []
    inside = area(0, 0, CELL, CELL)
    for column, row in area(0, 0, len(PROFILE), ROWS):
        pixels = tuple(picture.get((column * CELL + x, row * CELL + y)) for x, y in inside)
        cells.append(numbers.setdefault(pixels, len(numbers) + 1) if any(pixels) else 0)
    tiles = {
        number: still(Canvas((at, color) for at, color in zip(inside, pixels) if color))
        for pixels, number in numbers.items()
    }
    yield "level.map", struct.pack(f"<{2 + len(cells)}i", len(PROFILE), ROWS, *cells)
    yield "tiles.bmp", bmp(Sheet(tiles, 16).plain(MAGENTA))
    yield "sky.png", png(scaled_rows(_backdrop(), 0, 0, *BACKDROP))
    yield "level.teselo", MANIFEST.encode()
