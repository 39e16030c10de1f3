"""What is fixed to the screen. That is never scaled, so there is a set for each kind of screen."""

from .icons import badge, icon
from .museum import DIRECTORY, FLOORS, HEIGHT, INK, NAME, ROOMS, WHITE, WIDTH, route_to
from .shapes import box

EDGE, SLATE, MIST = "#c9d1d6", "#35506a", "#c5d6e4"
HINT = "Touch a room to see the way there", "Touchez une salle pour voir le chemin"


def _entry(layer, prefix, room, x, y, width, height, size):
    layer.add(box(WHITE, x, y, width, height, height / 4).outlined(EDGE, 2), f"{prefix}-{room.name}",
              card=room.name, **route_to(room, "ground"))
    layer.draw(*badge(room, x + height * 0.44, y + height / 2, height * 0.31))
    indent = round(height * 0.86)
    layer.write(box(None, x + indent, y, width - indent, height), room.title, size, INK,
                halign="left", bold=0)


def _floor(layer, prefix, shape, words, size, target, current):
    fill, ink = (WHITE, INK) if target == current else (SLATE, WHITE)
    layer.write(shape._replace(fill=fill), words, size, ink, f"{prefix}-{target}", world=target)


def _languages(layer, prefix, shapes, size):
    """The tick is part of the translations, so it is right whatever has set the language."""
    for shape, code, words in zip(shapes, ("en", "fr"), (("✓ EN", "EN"), ("FR", "✓ FR"))):
        layer.write(shape, words, size, WHITE, f"{prefix}-{code}", language=code)


def _wide(group, prefix, floor):
    """For 800x480 and a little more."""
    left = group.layer("wide-directory", pin="topleft")
    left.write(box(INK, 10, 10, 150, 68, 12), NAME, 19, WHITE)
    for n, name in enumerate(DIRECTORY):
        _entry(left, prefix, ROOMS[name], 10, 86 + 49 * n, 150, 43, 15)

    right = group.layer("wide-controls", pin="topright")
    right.draw(box(INK, WIDTH - 74, 10, 64, 320, 14))
    keys = [box(SLATE, WIDTH - 69, y, 54, 54, 10) for y in (15, 74, 143, 202, 271)]
    for key, target, digit in zip(keys, ("upper", "ground"), "10"):
        _floor(right, prefix, key, (digit, digit), 24, target, floor)
    _languages(right, prefix, keys[2:4], 15)
    right.add(keys[4], f"{prefix}-home", home=True)
    right.draw(*icon("home", WIDTH - 42, 298, 0.7, WHITE, None))


def _tall(group, prefix, floor):
    """For 1080x1920."""
    top = group.layer("tall-title", pin="top")
    top.draw(box(INK, 0, 0, WIDTH, 150))
    top.write(box(None, 40, 22, 1000, 66), NAME, 52, WHITE, halign="left")
    top.write(box(None, 40, 88, 1000, 40), HINT, 28, MIST, halign="left", bold=0)

    bottom = group.layer("tall-controls", pin="bottom")
    for n, name in enumerate(DIRECTORY):
        _entry(bottom, prefix, ROOMS[name], 27 + 260 * (n % 4), HEIGHT - 348 + 98 * (n // 4),
               246, 84, 25)
    bottom.draw(box(INK, 0, HEIGHT - 140, WIDTH, 140))
    keys = [box(SLATE, x, HEIGHT - 116, width, 92, 20) for x, width in
            ((27, 300), (339, 240), (631, 124), (767, 124), (943, 110))]
    for key, (target, words) in zip(keys, FLOORS.items()):
        _floor(bottom, prefix, key, words, 28, target, floor)
    _languages(bottom, prefix, keys[2:4], 28)
    bottom.add(keys[4], f"{prefix}-home", home=True)
    bottom.draw(*icon("home", 998, HEIGHT - 70, 1.15, WHITE, None))


def draw(tmx, floor):
    _wide(tmx.group("wide"), f"{floor}-wide", floor)
    _tall(tmx.group("tall", hidden=True), f"{floor}-tall", floor)
