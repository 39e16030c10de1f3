"""A floor: its grounds, rooms, labels, routes and places."""

from math import copysign

from .icons import badge, icon
from .museum import (AISLE, HEIGHT, HERE, INK, KIOSKS, ROOMS, ROTUNDA, ROUTE, STAIRS, STAIRS_DOOR,
                     WHITE, WIDTH, route_to)
from .pictures import PAINTERS
from .shapes import Shape, box, disc, line, polygon

WALL, HALL, QUIET, PAVING = "#44586b", "#fffdf8", "#5f7385", "#f3efe2"
SHELL = box(HALL, 60, 330, 960, 720)
TREES = ((110, 110, 44), (188, 78, 30), (96, 232, 32), (262, 150, 38), (190, 250, 42),
         (984, 262, 32), (790, 84, 30), (110, 1116, 28), (190, 1116, 28), (890, 1116, 28),
         (970, 1116, 28))


def _pale(color):
    return "#" + bytes(255 - (255 - n) // 5 for n in bytes.fromhex(color[1:])).hex()


def _grounds(layer, floor):
    if floor == "ground":
        layer.draw(box(PAVING, 360, 1020, 360, 138, 36), box(PAVING, 990, 735, 84, 120, 24))
    layer.draw(disc("#bfe0ea", 896, 176, 104, 66).outlined("#f3efe2", 10))
    for x, y, radius in TREES:
        layer.draw(disc("#b1d0a0", x, y, radius),
                   disc("#c2dcb1", x - radius / 6, y - radius / 6, radius * 0.62))


def _door(x, y, upright):
    return box(HALL, x - 6, y - 36, 12, 72) if upright else box(HALL, x - 36, y - 8, 72, 12)


def _rooms(layer, floor, rooms):
    layer.draw(SHELL._replace(fill="#22" + INK[1:]).placed(8, 12), SHELL.outlined(WALL, 6))
    layer.add(STAIRS._replace(fill="#e6eaee").outlined(WALL, 6), f"{floor}-stairs",
              world="upper" if floor == "ground" else "ground")
    # The rotunda cuts into its neighbours, so it comes last.
    for room in sorted(rooms, key=lambda room: room.shape == ROTUNDA):
        picture = room.name in PAINTERS and f"pictures/{room.name}.png"
        layer.add(room.shape._replace(fill=_pale(room.color)).outlined(WALL, 6), room.name,
                  title=room.title, text=room.text, picture=picture, **route_to(room, floor))
    layer.draw(_door(*STAIRS_DOOR, True),
               *(_door(*room.door, room.shape != ROTUNDA) for room in rooms))
    if floor == "ground":
        layer.draw(box(HALL, 480, 1044, 120, 12), _door(1020, 795, True))


def _labels(layer, floor, rooms):
    for room in rooms:
        (left, top), (right, bottom) = room.shape.points
        x, y = room.shape.middle
        radius = 48 if bottom - top > 240 else 36
        layer.draw(*badge(room, x, y - 24, radius))
        layer.write(box(None, left, y + radius - 18, right - left, 48), room.title, 34, INK)
    layer.draw(*icon("stairs", 805, 675, 1.5, QUIET, None),
               *icon("lift", 905, 675, 1.5, QUIET, None))
    if floor == "ground":
        layer.draw(polygon(QUIET, AISLE, 1064, AISLE + 18, 1088, AISLE - 18, 1088))
        layer.write(box(None, 360, 1094, 360, 48), ("Entrance", "Entrée"), 30, QUIET)


def _path(layer, start, door):
    """From a point, along the aisle and a few steps through a door."""
    x, y = door
    end = (x, y - 56) if x == AISLE else (x + copysign(40, x - AISLE), y)
    corners = dict.fromkeys((start, (AISLE, start[1]), (AISLE, y), end))
    numbers = [n for corner in corners for n in corner]
    layer.draw(line(WHITE, 22, *numbers), line(ROUTE, 12, *numbers),
               disc(ROUTE, *end, 16).outlined(WHITE, 5))


def _outline(room):
    """The northernmost rooms of the wings lose a corner to the rotunda."""
    (left, top), (right, bottom) = room.shape.points
    if top != SHELL.points[0][1]:
        return room.shape
    outer, inner, cut = (left, right, -23) if left < AISLE else (right, left, 23)
    return polygon(None, outer, top, inner + cut, top, inner, top + 35,
                   inner, bottom, outer, bottom)


def _routes(tmx, floor, origin, start):
    group = tmx.group(f"from-{origin}", hidden=origin == "east")
    for room in ROOMS.values():
        if room.floor == "ground" and floor == "upper":
            continue
        layer = group.layer(f"route-{room.name}", hidden=True)
        if room.floor == floor:
            layer.draw(_outline(room).outlined(ROUTE, 10))
        _path(layer, start, room.door if room.floor == floor else STAIRS_DOOR)
        if room.floor == "upper":
            words, other = ((("Continue upstairs ▲", "Continuer à l’étage ▲"), "upper")
                            if floor == "ground" else
                            (("Start from downstairs ▼", "Départ au niveau 0 ▼"), "ground"))
            layer.write(box(ROUTE, 706, 614, 298, 122, 24), words, 32, WHITE,
                        f"{origin}-{room.name}", go=f"{other}-plan")


def _marker(layer):
    x, y = KIOSKS["main"]
    layer.draw(disc("#38" + HERE[1:], x, y, 36))
    layer.add(disc(HERE, x, y, 19).outlined(WHITE, 6), marker=True)
    layer.write(box(HERE, x - 126, y + 30, 252, 48, 24), ("You are here", "Vous êtes ici"), 29,
                WHITE)


def draw(tmx, floor):
    rooms = [room for room in ROOMS.values() if room.floor == floor]
    _grounds(tmx.layer("grounds"), floor)
    _rooms(tmx.layer("rooms"), floor, rooms)
    _labels(tmx.layer("labels"), floor, rooms)
    places = tmx.layer("places", hidden=True)
    places.add(box(None, 0, 0, WIDTH, HEIGHT), f"{floor}-plan")
    if floor == "upper":
        _routes(tmx, floor, "stairs", (STAIRS_DOOR[0] + 40, STAIRS_DOOR[1]))
        return
    for name, point in KIOSKS.items():
        places.add(Shape("point", [point]), f"{name}-entrance")
        _routes(tmx, floor, name, point)
    _marker(tmx.layer("you-are-here"))
