"""Rocks, fences, bridges and the furniture of a village."""

from .buildings import masonry, shingle
from .canvas import CELL, Canvas, area, oval, sunlight
from .noise import chance
from .palette import (CLAY, GRASS, INK, MAGIC, NIGHT, PETALS, PLASTER, STONE, STRAW, WATER, WHITE,
                      WOOD, faded, tone)
from .sheets import Thing, still

TIMBER = dict(zip("012345", WOOD))


def _mound(colors, lumps, grain):
    """Lumps of (x, y, radius, radius), lit in facets whose width and height `grain` gives."""
    mound = Canvas()
    for cx, cy, rx, ry in lumps:
        for x, y, u, v in oval(cx, cy, rx, ry):
            facet = chance((x + y // 2) // grain[0], y // grain[1], cx)
            if v < 0.75:
                mound[x, y] = tone(colors, sunlight(u, v) + 0.24 * facet - 0.1)
    left, _, width, _ = mound.bounds()
    return still(mound.outline(0.5).round_shadow(left + width / 2 + 2, -3, width / 2 + 1, 3.5))


def _post(x, foot):
    return Canvas.from_text("554 " + "432 " * 8 + "321", TIMBER, x - 1, foot - 9)


def _fence(east, south):
    """A post, with rails to the posts of the next cells."""
    fence = Canvas()
    for y in (-12, -8) if east else ():
        fence.box(0, y, CELL, 1, WOOD[4])
        fence.box(0, y + 1, CELL, 1, WOOD[2])
    fence.paste(_post(0, -4))
    if south:
        fence.box(-1, -10, 1, 14, WOOD[4])
        fence.box(0, -10, 1, 14, WOOD[2])
    shadow = area(0, -4, CELL if east else 5, 2) + (area(2, -4, 2, CELL) if south else [])
    return still(fence.shadow(shadow))


def _railing(foot):
    railing = Canvas()
    for y, color in enumerate((WOOD[5], WOOD[3], WOOD[1])):
        railing.box(-8, foot - 7 + y, CELL, 1, color)
    return railing.paste(_post(0, foot))


def _bridge_deck():
    """It hangs from the cell north of it, so that whoever crosses is drawn later."""
    deck = Canvas()
    for x, y in area(-8, -2, CELL, 2 * CELL + 4):
        worn = chance(x // 4, (y + x // 4 * 5) // 14, 2) < 0.35
        deck[x, y] = WOOD[2] if x % 4 == 3 else WOOD[3 if worn else 4]
    return still(deck.darken(area(-8, -2, CELL, 3), 0.3).paste(_railing(-1)))


def _bridge_side():
    side = Canvas()
    side.box(-8, -11, CELL, 7, faded(NIGHT, 76))
    side.box(-8, -14, CELL, 2, WOOD[2])
    side.box(-8, -12, CELL, 1, WOOD[0])
    side.paste(Canvas.from_text("100 " + "210 " * 5, TIMBER, -1, -11))
    return still(side.paste(_railing(-13)))


def _well():
    well = Canvas((at, masonry(*at, 0.56 - at[0] / 40)) for at in area(-8, -9, 16, 9))
    well.disc(0, -9, 8, 4, STONE[5])
    well.disc(0, -9, 5.5, 2.4, WATER[0])
    for x in (-8, 6):
        well.box(x, -21, 2, 12, WOOD[2])
    well.box(0, -20, 1, 7, STRAW[3])
    well.update((at, shingle(CLAY, *at, 0.56)) for at in area(-10, -28, 20, 8))
    return still(well.outline().round_shadow(4, -2, 12, 4))


def _stall():
    stall = Canvas((at, WOOD[2 if at[1] % 3 == 0 else 3]) for at in area(-11, -9, 22, 8))
    for x, y in area(-10, -12, 20, 3):
        goods = (PETALS[2], PETALS[1], GRASS[5])[(x + 10) // 7]
        stall[x, y] = goods if (x + y) % 3 else WOOD[1]
    for x in (-11, 10):
        stall.box(x, -19, 1, 10, WOOD[2])
    for x, y in area(-12, -28, 24, 11):
        if y < -18 or x % 4 in (1, 2):
            stall[x, y] = (CLAY[2:4], PLASTER[1::2])[x // 4 % 2][y < -21]
    return still(stall.outline().round_shadow(4, -3, 15, 5))


def _small(text, left):
    colors = TIMBER | dict(k=INK, s=STONE[2], y=STRAW[4], Y=STRAW[5])
    thing = Canvas.from_text(text, colors, left, -1 - len(text.split()))
    return still(thing.outline().round_shadow(2, -2, 2 - left, 2.5))


def _sheep(facing_left):
    colors = dict(W=WHITE, w=STONE[6], g=STONE[4], k=STONE[0], K=STONE[1])
    fleece = Canvas.from_text("..WWWWW... .WWWWWWWw. WWwWWWwWww WWWWwWWwww wWwwwwwwgg .gwggwggg. "
                              ".K.k..K.k. .K.k..K.k.", colors, -6, -10)
    head = Canvas.from_text(".WWw. kKWKk .KKk. .KKk. ..k..", colors, 2, -11)
    frames = [Canvas(fleece).paste(head, lowered // 3, lowered) for lowered in (0, 4)]
    frames = [frame.mirrored() if facing_left else frame for frame in frames]
    return Thing([frame.outline().round_shadow(1, -2, 8, 2.5) for frame in frames],
                 frame_ms=1700 if facing_left else 2300)


def _duck():
    colors = dict(W=WHITE, w=STONE[5], k=INK, y=CLAY[4], r=WATER[5])
    duck = Canvas.from_text("..WW..... .WkW..... yyWw....W ..WWWWWWw .WWWwwWw. r.wwwww.r .rr...rr.",
                            colors, -4, -10)
    return Thing([duck, duck.moved(0, 1)], blocks=(), frame_ms=640)


def _boat():
    boat = Canvas()
    boat.disc(0, -6, 14, 5, WOOD[1])
    boat.disc(0, -8, 15, 5, WOOD[4])
    for x, y, _, v in oval(0, -8, 12, 3.5):
        boat[x, y] = WOOD[5] if x % 10 in (4, 5, 6) else WOOD[1 if v < -0.3 else 2]
    return still(boat.outline().round_shadow(2, -4, 16, 5))


def portal(floor, blocks, frames=6):
    """A glowing pool, centred `floor` pixels below the anchor, before an arch."""
    stones = Canvas()
    stones.disc(0, floor + 2, 18, 10, STONE[2])
    stones.disc(0, floor, 18, 10, STONE[5])
    for x, y, u, v in oval(0, floor - 24, 17, 19):
        if v < 0:
            stones[x, y] = masonry(x, y, 0.6 - 0.15 * u)
    stones.update((at, masonry(*at, 0.6 - at[0] / 110)) for at in area(-17, floor - 24, 34, 20))
    stones.outline().round_shadow(6, floor, 19, 9)
    pictures = []
    for frame in range(frames):
        picture = Canvas(stones)
        for x, y, u, v in [*oval(0, floor - 12, 11, 25), *oval(0, floor, 13, 6.5)]:
            ring = ((u * u + v * v) ** 0.5 * 2 + frame / frames) % 1
            if y < floor or x * x / 169 + (y + 0.5 - floor) ** 2 / 42 < 1:
                picture[x, y] = tone(MAGIC, 0.85 - 0.6 * (u * u + v * v) + 0.45 * abs(ring - 0.5))
        for spark in range(7):
            rise = (int(chance(spark, 1) * 24) + frame * 4) % (4 * frames)
            picture[spark * 4 - 12, floor - rise] = MAGIC[5]
        pictures.append(picture)
    return Thing(pictures, blocks=blocks, frame_ms=120)


def small_props():
    fences = {("fence", east, south): _fence(east, south) for east in (0, 1) for south in (0, 1)}
    return fences | {
        "rock": _mound(STONE[1:], [(0, -6, 7, 6)], (4, 3)),
        "stones": _mound(STONE[1:], [(-2, -6, 5, 4), (4, -3, 3, 3)], (3, 2)),
        "boulder": _mound(STONE[1:], [(-1, -9, 9, 9), (6, -4, 5, 4)], (5, 4)),
        "haystack": _mound(STRAW[1:], [(0, -9, 9, 11)], (1, 4)),
        "barrel": _small(".344443. 35555542 34444432 44333221 sssssskk 44333221 44333221 "
                         "sssssskk .333221.", -4),
        "stump": _small(".45554. 4544454 3455542 3332221 3232121 3322211", -4),
        "lamp": _small("..k.. .kkk. kkkkk .YYy. .YYy. .Yyy. .kkk. " + "..k.. " * 13 + ".kkk.", -2),
        "sign": _small("55555555. 411141144 44444443. " + "...32.... " * 6, -4),
        "sheep": _sheep(facing_left=False),
        "ram": _sheep(facing_left=True),
        "duck": _duck(),
        "bridge side": _bridge_side(),
    }


def large_props():
    return {
        "bridge deck": _bridge_deck(),
        "well": _well(),
        "stall": _stall(),
        "boat": _boat(),
        "portal": portal(10, ((-1, -1), (0, -1), (1, -1))),
    }
