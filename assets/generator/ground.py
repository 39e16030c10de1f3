"""Ground tiles. Each is painted from the terrains at its four corners, so any two join up."""

from enum import IntEnum
from functools import lru_cache

from .canvas import CELL, SIDES, Canvas, area
from .noise import chance, hills, pick
from .palette import EARTH, GRASS, PETALS, SAND, STONE, WATER, mix
from .sheets import Thing

WAVE_FRAMES = 4
WAVE_MS = 320
WOODS_FLOOR = mix(GRASS[3], GRASS[2], 0.45)


class Terrain(IntEnum):
    DEEP = 0
    SHALLOW = 1
    BEACH = 2
    ROAD = 3
    PAVING = 4
    SOIL = 5
    LAWN = 6
    WOODS = 7


WET = {Terrain.DEEP, Terrain.SHALLOW}
GREEN = {Terrain.LAWN, Terrain.WOODS}
RAGGEDNESS = {Terrain.LAWN: 0.13, Terrain.WOODS: 0.3, Terrain.DEEP: 0.16, Terrain.ROAD: 0.08}
# How many looks a tile of a single terrain has.
VARIANTS = {Terrain.LAWN: 10, Terrain.WOODS: 4, Terrain.DEEP: 5, Terrain.SHALLOW: 4,
            Terrain.ROAD: 4, Terrain.BEACH: 2}
# Straight borders between these have three looks.
WAVY_BORDERS = ({Terrain.LAWN, Terrain.ROAD}, {Terrain.LAWN, Terrain.SHALLOW},
                {Terrain.LAWN, Terrain.WOODS}, {Terrain.DEEP, Terrain.SHALLOW})


@lru_cache(maxsize=None)
def _shares(key, x, y):
    """How strongly each terrain claims a pixel, which may lie just outside the tile."""
    u, v = (max(0, min(1, (n + 0.5) / CELL)) for n in (x, y))
    corners, variant = key
    shares = {}
    for terrain, weight in zip(corners, ((1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v)):
        shares[terrain] = shares.get(terrain, 0) + weight
    for terrain, share in shares.items():
        ragged = RAGGEDNESS.get(terrain, 0) * hills(x, y, 2, (CELL, CELL), terrain)
        # Variants bulge in the middle only, so that they still meet at the edges.
        bulge = 16 * u * (1 - u) * v * (1 - v) * (0, 0.3, -0.3)[variant % 3]
        shares[terrain] += (ragged + bulge * (terrain == max(corners))) * min(1, 4 * share)
    return shares


def _terrain_at(key, x, y):
    shares = _shares(key, x, y)
    return max(shares, key=shares.get)


def _water(key, x, y, frame):
    if _terrain_at(key, x, y) == Terrain.DEEP:
        return WATER[2]
    # A grassy bank shows its face to the south.
    for drop, color in enumerate((EARTH[1], EARTH[2], EARTH[2], EARTH[1], WATER[2]), 1):
        if key[0][:2] != key[0][2:] and _terrain_at(key, x, y - drop) in GREEN:
            return color
    land = sum(share for terrain, share in _shares(key, x, y).items() if terrain not in WET)
    tide = (0, 1, 2, 1)[frame]
    swell = 0.04 * (tide + hills(x, y, 4, (CELL, CELL), tide))
    if land > 0.45 - swell:
        return WATER[6 if Terrain.BEACH in key[0] else 5]
    return WATER[4] if land > 0.27 - swell else WATER[3]


def _paving(x, y):
    row = y // 4
    along = (x + (0, 4, 1, 6)[row]) % CELL
    stone, start = (0, 0) if along < 5 else (1, 5) if along < 11 else (2, 11)
    if y % 4 == 3 or along == start:
        return mix(STONE[3], EARTH[4], 0.3)
    shade = chance(row, stone)
    return mix(STONE[5 if shade > 0.55 or y % 4 == 0 else 4], EARTH[5], 0.25)


def _land(key, x, y):
    terrain = _terrain_at(key, x, y)
    right, below, left, above = (_terrain_at(key, x + dx, y + dy) for dx, dy in SIDES)
    around = {right, below, left, above}
    if terrain in GREEN:
        if around & WET:
            return GRASS[1]
        if around - GREEN:
            return GRASS[2] if {right, below} - GREEN else GRASS[5]
        return GRASS[4] if terrain == Terrain.LAWN else WOODS_FLOOR
    shaded = above in GREEN or left in GREEN
    if terrain == Terrain.BEACH:
        damp = sum(_shares(key, x, y).get(wet, 0) for wet in WET) > 0.33
        return SAND[1] if shaded or damp else SAND[3]
    if terrain == Terrain.ROAD:
        return EARTH[3] if shaded else EARTH[4] if around & GREEN else EARTH[5]
    if terrain == Terrain.SOIL:
        return EARTH[1] if shaded else (EARTH[3], EARTH[2], EARTH[2], EARTH[1])[(y // 2 + 1) % 4]
    return STONE[2] if around != {terrain} else _paving(x, y)


def _marks(terrain, variant, frame):
    """Yields the small things that lie on a terrain: tufts, pebbles and ripples."""
    for n in range(min(variant, 1) if terrain in WET else variant % 4):
        keys = (terrain, variant, n)
        if terrain in WET:
            shapes = ("..aa..", "..bb.. .a..a.", ".abba. a....a", "...... aa..aa")
            text = shapes[(frame + variant) % WAVE_FRAMES]
            colors = WATER[3:5] if terrain == Terrain.DEEP else WATER[4:6]
        elif terrain == Terrain.LAWN and variant == 9:
            text, colors = ".a. aba .c.", (PETALS[0], PETALS[1], GRASS[2])
        elif terrain in GREEN:
            text = pick(("a.a.a .aaa.", "b.b a.a", "a..a .aa.", "..b b.a a.a", "bb"), *keys)
            colors = (GRASS[2], GRASS[6]) if terrain == Terrain.LAWN else (GRASS[1], GRASS[4])
        elif terrain in (Terrain.ROAD, Terrain.BEACH):
            text = pick(("bb aa", "aa", "b a", "aaa"), *keys)
            colors = (EARTH[4], EARTH[6]) if terrain == Terrain.ROAD else (SAND[2], SAND[4])
        else:
            return
        x, y = int(chance(*keys, 1) * 10), int(chance(*keys, 2) * 13)
        yield Canvas.from_text(text, dict(zip("abc", colors)), x, y)


def _paint(key, frame):
    corners, variant = key
    tile = Canvas()
    for x, y in area(0, 0, CELL, CELL):
        wet = _terrain_at(key, x, y) in WET
        tile[x, y] = _water(key, x, y, frame) if wet else _land(key, x, y)
    if len(set(corners)) == 1:
        for mark in _marks(corners[0], variant, frame):
            tile.paste(mark)
    return tile


def key_at(terrain, x, y):
    """Names the tile of a cell, given the terrain at the top left of every cell."""
    corners = tuple(terrain[at] for at in area(x, y, 2, 2))
    terrains = set(corners)
    straight = corners[0] != corners[3] and corners[1] != corners[2]
    if len(terrains) == 1:
        looks = VARIANTS.get(corners[0], 1)
    else:
        looks = 3 if straight and terrains in WAVY_BORDERS else 1
    # The first look, which is the plainest, is also the commonest.
    return corners, int(chance(x, y, 7) ** (2 if len(terrains) == 1 else 1) * looks)


def is_under_water(key):
    return sum(terrain in WET for terrain in key[0]) >= 2


def tile(key):
    frames = [_paint(key, frame) for frame in range(WAVE_FRAMES if WET & set(key[0]) else 1)]
    if all(frame == frames[0] for frame in frames):
        return Thing(frames[:1])
    return Thing(frames, frame_ms=WAVE_MS)
