"""Isometric art. A cell is a diamond of 32x16; its lowest point is the anchor."""

from .buildings import door, facade, masonry, round_tower, shingle, timbered
from .canvas import CELL, Canvas, area
from .noise import chance
from .palette import CLAY, MAGIC, NIGHT, OAK, SLATE, STONE, STRAW, WOOD, mix, tone
from .props import portal
from .sheets import Thing, still


def project(u, v, height=0):
    """The pixel of a point, where (-1, -1) is the lowest of the anchor's cell."""
    return u - v, (u + v + 2) // 2 - height


def flat(color_at, across=CELL, deep=CELL, height=0):
    """A level surface that reaches back from the anchor."""
    return Canvas(
        (project(u - across, v - deep, height), color_at(u, v))
        for u, v in area(0, 0, across, deep)
    )


def ground_tile(square):
    """The same tile of ground, laid on a diamond."""
    frames = [flat(lambda u, v, frame=frame: frame[u, v]) for frame in square.frames]
    return Thing(frames, frame_ms=square.frame_ms)


def _walls(left, right):
    """Stands two pictures, anchored at their middles, on the faces that meet at the anchor."""
    walls = Canvas()
    left_half, right_half = -left.bounds()[0], -right.bounds()[0]
    for (x, y), color in left.items():
        walls[project(x - left_half, -1, -y)] = color
    for (x, y), color in right.items():
        walls[project(0, -1 - x - right_half, -y)] = mix(color, NIGHT, 0.32)
    return walls


def _shadow(across, deep, length):
    return flat(lambda u, v: None, across + length, deep).moved(length, length // 2)


def _block(size, height, side_at, top_at):
    side = Canvas((at, side_at(*at)) for at in area(-size // 2, 1 - height, size, height))
    return _walls(side, side).paste(flat(top_at, size, size, height))


def _capstone(u, v):
    return STONE[4] if u % 8 == 7 or v % 8 == 7 else STONE[6]


def _rampart():
    merlon = _block(8, 5, masonry, _capstone)
    wall = _block(CELL, 20, masonry, _capstone).paste(merlon, 0, -24)
    return still(wall.shadow(_shadow(CELL, CELL, 8)))


def _hedge():
    def leaves(light):
        return lambda x, y: tone(OAK, light + 0.3 * chance(x // 2, y // 2, 1))

    return still(_block(CELL, 8, leaves(0.4), leaves(0.6)).shadow(_shadow(CELL, CELL, 4)))


def _obelisk():
    obelisk = _block(12, 4, masonry, _capstone).moved(0, -2)
    obelisk.paste(_block(6, 34, lambda x, y: STONE[5 if y % 9 else 4], _capstone), 0, -9)
    gem = "..ca.. .ccab. .cdab. ccdaab ccaabb .cabb. .cabb. ..ab.."
    obelisk.paste(Canvas.from_text(gem, dict(zip("bacd", MAGIC[2:])), -3, -58))
    return still(obelisk.outline().round_shadow(8, -4, 14, 5))


def _hall(colors, material):
    """Three cells by two, with its ridge along the longer side."""
    across, deep, height = 3 * CELL, 2 * CELL, 40
    end = facade("ww", height, material, CLAY)
    for x, rise in area(-CELL, 0, deep, CELL):
        if rise < CELL - abs(x + 0.5):
            end[x, -height - rise] = material(x, -height - rise)
    hall = _walls(facade("wdw", height, material, CLAY), end)
    for v in range(-deep - 2, 3):
        rise = height + CELL - abs(v + CELL)
        for u in range(-across - 2, 3):
            color = shingle(colors, u, v, 0.6 if v > -CELL else 0.3)
            color = colors[5] if v == -CELL else WOOD[1] if u == 2 or v == 2 else color
            x, y = project(u, v, rise)
            hall.box(x, y, 1, 2, color)
    hall.outline().shadow(_shadow(across, deep, 14))
    return still(hall, blocks=area(-2, -1, 3, 2), footprint=(3, 2))


def _tower(height, colors):
    tower = round_tower(19, 17, height, colors, 30)
    for rise in range(26, height - 8, 20):
        tower.box(-4, -rise - 7, 4, 8, STONE[0])
        tower.box(-3, -rise - 5, 2, 5, STRAW[4])
    tower.box(0, -height - 40, 1, 11, WOOD[1])
    tower.paste(Canvas.from_text("aaa.... aaaaaaa bbbbb.. bb.....", dict(a=STRAW[4], b=STRAW[3]),
                                 1, -height - 40))
    tower = tower.paste(door()).moved(0, -7).outline().round_shadow(10, -11, 28, 11)
    return still(tower, blocks=area(-1, -1, 2, 2), footprint=(2, 2))


def halls():
    return {"hall": _hall(SLATE, timbered), "guildhall": _hall(CLAY, masonry)}


def towers():
    return {"tower": _tower(58, SLATE), "great tower": _tower(78, CLAY)}


def stonework():
    return {
        "rampart": _rampart(),
        "hedge": _hedge(),
        "obelisk": _obelisk(),
        # Its pool lies in the middle of the diamond in front.
        "way home": portal(CELL // 2 + 1, ((0, 0),)),
    }
