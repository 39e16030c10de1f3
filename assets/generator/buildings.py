"""Houses and the windmill, and the walls and roofs that they are made of."""

from math import cos, pi, sin

from .canvas import CELL, Canvas, area
from .noise import chance
from .palette import (CLAY, INK, OAK, PETALS, PLASTER, SLATE, STONE, STRAW, WATER, WOOD, mix, tone)
from .sheets import Thing, still

WINDOW = """
    ..wwwwwww.. ssddddddd$$ ssbbgwbgg$$ ssbggwggg$$ sswwwwwww$$ ssgggwggl$$ ssgglwgll$$
    ..fpfqfpf.. .fffffffff. .ooooooooo. ..wwwwwww..
"""
DOOR = """
    ...tttt... .ttwwwwtt. twwoOoOwwt twOoOoOowt twOoOoOowt twwwwwwwwt twOoOoOowt twOoOoOowt
    twOoOoOqwt twOoOoOowt twOoOoOowt twwwwwwwwt twOoOoOowt twOoOoOowt tttttttttt
"""
PARTS = dict(w=WOOD[1], o=WOOD[2], O=WOOD[3], d=INK, b=WATER[5], g=SLATE[3], l=SLATE[2], f=OAK[3],
             p=PETALS[2], q=PETALS[1], t=STONE[5])


def masonry(x, y, light=0.66):
    along = x + y // 4 % 2 * 4
    if y % 4 == 3 or along % 8 == 7:
        return tone(STONE, light - 0.2)
    return tone(STONE, light - 0.05 + 0.2 * chance(along // 8, y // 4, 3))


def timbered(x, y):
    if y > -5:
        return masonry(x, y, 0.5)
    if x % CELL in (7, 8) or y in (-5, -22, -23):
        return WOOD[2] if x % CELL == 7 or y == -23 else WOOD[1]
    return PLASTER[1] if x % CELL == 9 else PLASTER[2 if chance(x // 3, y // 2, 1) < 0.15 else 3]


def shingle(colors, x, y, light):
    """A roof's colour at x along the eaves and y down the slope."""
    if colors is STRAW:
        course = (y + int(chance(x, y // 7, 1) * 2.5)) % 7
        return tone(colors, light + 0.12 - 0.04 * course + 0.14 * chance(x, y // 3, 2))
    along = x + y // 4 % 2 * 3
    if y % 4 == 3 or (along % 6 == 0 and y % 4):
        return tone(colors, light - 0.18)
    return tone(colors, light + 0.17 * chance(along // 6, y // 4, 5))


def window(shutters):
    return Canvas.from_text(WINDOW, PARTS | {"s": shutters[3], "$": shutters[2]}, -5, -10)


def door():
    return Canvas.from_text(DOOR, PARTS, -5, -14)


def facade(bays, height, material, shutters):
    """A wall centred on the anchor. Each letter of `bays` is a cell: window, door or blank."""
    half = len(bays) * CELL // 2
    wall = Canvas((at, material(*at)) for at in area(-half, 1 - height, 2 * half, height))
    for n, bay in enumerate(bays):
        x = n * CELL + CELL // 2 - half
        if bay != "-":
            wall.paste(door() if bay == "d" else window(shutters), x, 0 if bay == "d" else -6)
        if height > 36:
            wall.paste(window(shutters), x, -24)
    return wall


def _gable(house, cx, eaves, half, colors, material):
    """A wing whose ridge points at the viewer: one slope is in the sun and one is not."""
    for x in range(-half - 2, half + 2):
        verge = eaves - half + int(abs(x + 0.5))
        for y in range(verge, eaves + 5) if abs(x + 0.5) < half - 1 else ():
            house[cx + x, y] = PLASTER[3] if material is timbered else material(x, y)
        house.darken(area(cx + x, verge + 1, 1, 3), 0.3)
        for y in range(verge - 13 + int(abs(x + 0.5) * 0.6), verge):
            house[cx + x, y] = shingle(colors, y, abs(x), 0.72 if x < 0 else 0.28)
        house.box(cx + x, verge - 1, 1, 2, WOOD[4] if x < 0 else WOOD[2])
    house.disc(cx, eaves - 2, 3.5, 3.5, WOOD[1])
    house.disc(cx, eaves - 2, 2.3, 2.3, STRAW[4])


def _chimney(house, x, top):
    house.darken(area(x + 7, top + 7, 4, 7), 0.3)
    house.update(((x + i, top + j), masonry(i, j, 0.66 - i // 5 * 0.25))
                 for i, j in area(0, 0, 7, 13))
    house.box(x - 1, top - 2, 9, 4, STONE[5])
    house.box(x + 1, top - 1, 5, 2, INK)


def _house(bays, height, colors, material, shutters, gable=None):
    house = facade(bays, height, material, shutters)
    half, eaves, depth = len(bays) * CELL // 2, 2 - height, 26 if len(bays) == 3 else 30
    house.darken(area(-half, eaves, 2 * half, 4), 0.3)
    for y in range(depth):
        reach = half + 3 - (depth - y) // (4 if colors is STRAW else 8)
        for x in range(-reach, reach):
            color = shingle(colors, x, y, 0.66 - 0.2 * y / depth - 0.05 * x / half)
            if y < 2 or x < 1 - reach:
                color = colors[5 - y % 2 if y < 2 else 4]
            elif y == depth - 1 or x > reach - 3:
                color = colors[1]
            house[x, eaves - depth + y] = color
    if gable is not None:
        _gable(house, gable, eaves - 2, 14, colors, material)
    _chimney(house, half - 16, eaves - depth - 3)
    beside = area(-half, -36, 2 * half + 13, 41)
    house.outline().shadow((x, y) for x, y in beside if x - half < 14 + min(y + 24, -y - 6))
    return still(house, blocks=area(-(len(bays) // 2), -2, len(bays), 3))


def _sails(turn):
    sails = Canvas()
    for x, y in area(-34, -34, 68, 68):
        for arm in range(4):
            angle = (turn + arm) * pi / 2 + 0.2
            along = (x + 0.5) * cos(angle) + (y + 0.5) * sin(angle)
            across = (y + 0.5) * cos(angle) - (x + 0.5) * sin(angle)
            if 0 < along < 32 and abs(across) < 1:
                sails[x, y] = WOOD[2]
            elif 8 < along < 31 and 0 < across < 9:
                sails[x, y] = PLASTER[1 if along % 6 < 1.1 else 3]
    sails.disc(0, 0, 3, 3, WOOD[4])
    return sails.outline(0.5)


def round_tower(foot, top, height, colors, roof_height):
    """A tower that narrows from one radius to another, under a pointed roof."""
    tower = Canvas()
    for rise in range(height):
        radius = round(foot + (top - foot) * rise / height)
        for x in range(-radius, radius):
            u = (x + 0.5) / radius
            light = 0.72 - 0.22 * u - 0.14 * u * u - 0.25 * (rise > height - 5)
            tower[x, -rise - round(foot * 0.3 * u * u)] = masonry(x, -rise, light)
    for rise in range(roof_height):
        radius = round((top + 3) * (1 - rise / roof_height)) or 1
        for x in range(-radius, radius):
            u = (x + 0.5) / radius
            y = -height - rise - round(radius * 0.3 * u * u)
            tower.box(x, y, 1, 2, shingle(colors, x, -rise - 1, 0.48 - 0.3 * u))
    return tower


def _windmill(frames=6):
    tower = round_tower(19, 12, 46, CLAY, 20).paste(door()).outline().round_shadow(9, -7, 25, 11)
    turning = [Canvas(tower).paste(_sails(n / frames), 0, -48) for n in range(frames)]
    return Thing(turning, blocks=area(-1, -1, 3, 2), frame_ms=200)


def houses():
    green = [mix(color, WATER[2], 0.25) for color in OAK]
    return {
        "inn": _house("wwdww", 40, CLAY, timbered, green, gable=0),
        "farmhouse": _house("wd-ww", 25, STRAW, timbered, SLATE),
        "manor": _house("wdwww", 25, SLATE, masonry, CLAY, gable=-16),
        "cottage": _house("wdw", 24, CLAY, timbered, SLATE),
        "hut": _house("dww", 23, STRAW, masonry, green),
        "townhouse": _house("wwd", 40, SLATE, timbered, CLAY),
        "windmill": _windmill(),
    }
