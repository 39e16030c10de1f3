"""Trees, bushes, flowers and crops."""

from .canvas import Canvas, oval, sunlight
from .noise import chance
from .palette import (AMBER, BLOSSOM, CLAY, GRASS, LIME, OAK, PETALS, PINE, STONE, STRAW, WATER,
                      WOOD, tone)
from .sheets import still


def _foliage(colors, cy, rx, ry, seed, clump=5.5):
    """A ball of smaller balls of leaves, each lit by itself and as part of the whole."""
    crown = Canvas(((x, y), tone(colors[1:], 0.7 * sunlight(u, v)))
                   for x, y, u, v in oval(0, cy, rx - 2, ry - 2))
    step = round(clump * 1.1)
    centres = [
        (x + (y // step % 2 - 0.5) * step / 2 + 3 * chance(x, y, seed) - 1,
         y + 3 * chance(y, x, seed + 1) - 1)
        for x, y, _, _ in oval(0, cy, rx - clump / 2, ry - clump / 2)
        if x % step == 0 and y % step == 0
    ]
    # Upper clumps hang over lower ones.
    for cx, middle in sorted(centres, key=lambda centre: -centre[1]):
        whole = sunlight(cx / rx, (middle - cy) / ry)
        for x, y, u, v in oval(cx, middle, clump, clump * 0.85):
            leaf = chance((x + y % 2) // 2, y // 2, seed)
            if u * u + v * v < 0.6 + leaf * 0.7:
                light = 0.62 * whole + 0.5 * sunlight(u, v) + 0.13 * leaf - 0.06
                crown[x, y] = tone(colors[1:], light)
    return crown


def _trunk(height, half, bark):
    trunk = Canvas()
    for y in range(-height, -1):
        reach = half + max(0, y + 4)
        for x in range(-reach, reach):
            light = 0.55 - 0.3 * x / reach - 0.3 * (chance(x, y // 3, half) < 0.25)
            trunk[x, y] = tone(bark, light)
    return trunk.darken([(x, y) for x, y in trunk if y < -8], 0.4)


def _broadleaf(colors, rx, ry, seed, bark=WOOD[1:5], fruit=None):
    cy = -11 - ry
    tree = _trunk(18, 2 if rx < 17 else 3, bark).paste(_foliage(colors, cy, rx, ry, seed))
    for x, y, _, _ in oval(0, cy, rx - 3, ry - 3) if fruit else ():
        if (x + y // 6 * 3) % 7 == 0 and y % 6 == 0 and chance(x, y, seed) < 0.7:
            tree.paste(Canvas.from_text("ba aa", {"a": fruit[3], "b": fruit[5]}), x, y)
    return still(tree.outline(0.5).round_shadow(5, -3, rx, rx * 0.42))


def _pine(tiers, seed):
    tree = _trunk(10, 2, WOOD[1:4])
    for tier in range(tiers):
        reach, hem = 3 + (tiers - tier) * 2.4, -9 - tier * 7
        for x in range(-int(reach), int(reach)):
            u = (x + 0.5) / reach
            low = hem - round(3 * u * u) + (0, 1, 2, 0)[(x + tier + seed) % 4]
            high = hem - 3 - round(min(13, 1.9 * reach) * (1 - abs(u)))
            tree.darken([(x, low + 1), (x, low + 2)], 0.4)
            for y in range(high, low + 1):
                needle = chance(x, (y - abs(x)) // 3, seed)
                tree[x, y] = tone(PINE[1:], 0.46 - 0.4 * u + 0.025 * (y - low) + 0.22 * needle)
    return still(tree.outline(0.5).round_shadow(5, -3, 4 + tiers * 2.2, 1 + tiers))


def trees():
    return {
        "oak": _broadleaf(OAK, 19, 16, 1),
        "elm": _broadleaf(OAK, 16, 17, 2),
        "beech": _broadleaf(OAK, 15, 13, 3),
        "apple": _broadleaf(OAK, 13, 11, 4, fruit=CLAY),
        "lime": _broadleaf(LIME, 17, 15, 5),
        "birch": _broadleaf(LIME, 11, 15, 6, bark=[STONE[1], STONE[4], STONE[6], STONE[6]]),
        "maple": _broadleaf(AMBER, 17, 15, 7),
        "rowan": _broadleaf(AMBER, 13, 13, 8),
        "cherry": _broadleaf(BLOSSOM, 17, 13, 9),
        "spruce": _pine(6, 1),
        "pine": _pine(5, 2),
        "fir": _pine(3, 3),
    }


def _bush(colors, seed):
    return still(_foliage(colors, -7, 8, 6, seed, 3.6).outline(0.5).round_shadow(2, -2, 9, 3.5))


def _clump(text, colors, places):
    """Several of one small plant, which can be walked through."""
    clump = Canvas()
    for x, y in places:
        clump.paste(Canvas.from_text(text, dict(zip("abcd", colors))), x, y - len(text.split()))
    return still(clump, blocks=())


def _wheat(seed):
    field = Canvas()
    for foot in (-11, -6, -1):
        for x in range(-8, 8):
            height = 8 + int(chance(x, foot, seed) * 3) - x % 2 * 2
            for rise in range(height):
                field[x, foot - rise] = tone(STRAW[1:], 0.1 + rise / 9.5 - x % 2 * 0.1)
    return still(field, blocks=())


def undergrowth():
    scattered, rows = ((-7, -7), (2, -9), (-3, -1), (4, -2)), ((-8, -8), (0, -8), (-8, 0), (0, 0))
    flowers = {
        name: _clump(".aa. abba .aa. .c.d dcd.", (petal, heart, GRASS[0], GRASS[1]), scattered)
        for name, petal, heart in zip(("daisies", "buttercups", "poppies", "violets"), PETALS,
                                      (PETALS[1], AMBER[3], CLAY[0], PETALS[0]))
    }
    return flowers | {
        "bush": _bush(OAK, 1),
        "shrub": _bush(LIME, 2),
        "roses": _bush(BLOSSOM, 3),
        "wheat": _wheat(1),
        "barley": _wheat(2),
        "cabbages": _clump("..ccb.. .cdcbb. bcddcba bbccbaa .aaaaa.", LIME[1:5], rows),
        "pumpkins": _clump("....dd... ..ccdbb.. .cbcbbab. ccbcbbaba cbbcbbaba bbbbbbaba .baaaaaa.",
                           (*AMBER[2:5], OAK[2]), ((-8, -8), (-1, 0))),
        "tall grass": _clump("..c...c c.b.c.b b.b.b.a .ba.ba. .aaaaa.",
                             (GRASS[1], GRASS[2], GRASS[6]), ((-7, -6), (-1, -1))),
        "mushrooms": _clump(".bcb. bbbca .aaa. ..c.. ..c..", (CLAY[2], CLAY[3], PETALS[0]),
                            ((-5, -4), (1, -1))),
        "reeds": _clump("..c.. ..c.c c.b.c c.b.b b.b.a b.a.a .aaa. d.a.d .ddd.",
                        (OAK[2], OAK[4], WOOD[2], WATER[5]), ((-7, -5), (0, -2))),
        "lilies": _clump("..cc... .bccbb. bbbbb.. abbbbba .aaaaa.", (OAK[2], OAK[4], BLOSSOM[4]),
                         ((-7, -8), (0, -2))),
    }
