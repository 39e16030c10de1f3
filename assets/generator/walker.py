"""The traveller: four facings, standing and walking."""

from .canvas import Canvas
from .palette import CLAY, INK, SLATE, STRAW, WOOD, ramp
from .sheets import Thing, still

SKIN = ramp("dc9a72 f8c8a0")
COLORS = dict(H=STRAW[5], h=STRAW[4], j=STRAW[2], r=CLAY[3], R=CLAY[2], s=SKIN[1], S=SKIN[0],
              e=INK, w=WOOD[1], o=WOOD[3], O=WOOD[2], b=SLATE[4], B=SLATE[3], n=SLATE[1])

HAT = """
    ....HHhh....
    ...HHhhhj...
    ...rrrRRR...
    .HHHhhhhhhj.
    Hhhhhhhhhjjj
"""
FRONT = """
    ..wSSSSSSw..
    ..wsessesw..
    ..ssessesS..
    ...ssssSS...
    ..rrrrrRRR..
    .bbbbbRRBBB.
    .bBbbbbRBnB.
    .sBbbbBBBnS.
    ..wwwhhwww..
"""
BACK = """
    ..wwwwwwww..
    ..wOOOOwww..
    ..SwOwwwwS..
    ...wwwwww...
    ..rrrrrRRR..
    .bboooooOBB.
    .bBoOhhOOnB.
    .sBoooOOOnS.
    ..wwOOOOww..
"""
SIDE = """
    ..wwwwSSSS..
    ..wOwwsses..
    ..wwSsssess.
    ...wwSssss..
    ..RRrrrrr...
    .ooOBbbbB...
    .ooOBbbBB...
    .OOOBssBB...
    ...wwwwww...
"""
# Legs: together, then each stride.
LEGS_AHEAD = ("...nn..nn... ...nn..nn... ...OO..OO... ...ww..ww...",
              "...nn..nn... ...nn..ww... ...OO....... ...ww.......",
              "...nn..nn... ...ww..nn... .......OO... .......ww...")
LEGS_ASIDE = ("....nnnn.... .....nnn.... .....OOO.... .....wwww...",
              "...nnnnBB... ..nnn..BB... .wO.....OO.. .ww.....www.",
              "...BBnnnn... ..BBB..nn... .wO.....OO.. .ww.....www.")


def _pose(body, legs, stride):
    figure = Canvas.from_text(legs[stride], COLORS, -6, -5)
    return figure.paste(Canvas.from_text(HAT + body, COLORS, -6, -18 if stride else -19))


def poses():
    things = {}
    for facing, body, legs in (("down", FRONT, LEGS_AHEAD), ("left", SIDE, LEGS_ASIDE),
                               ("right", SIDE, LEGS_ASIDE), ("up", BACK, LEGS_AHEAD)):
        frames = [_pose(body, legs, stride) for stride in (1, 0, 2, 0)]
        frames = [frame.mirrored() if facing == "left" else frame for frame in frames]
        frames = [frame.outline(0.8).round_shadow(1, -1, 7, 2.6) for frame in frames]
        things["stand", facing] = still(frames[1])
        things["walk", facing] = Thing(frames, frame_ms=130)
    return things
