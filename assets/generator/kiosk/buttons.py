"""What is fixed to the screen. That is never scaled, so there is a set for each kind of screen."""

from .icons import badge, icon
from .museum import DIRECTORY, FLOORS, HEIGHT, INK, NAME, ROOMS, WHITE, WIDTH, route_to
from .shapes import box

EDGE, SLATE, MIST = "#c9d1d6", "#35506a", "#c5d6e4"
HINT = "Touch a room to see the way there", "Touchez une salle pour voir le chemin"


def _entry(layer, prefix, room, shape, size, ink):
    (left, top), (right, bottom) = shape.points
    height = bottom - top
    layer.add(shape, f"{prefix}-{room.name}", card=room.name, **route_to(room, "ground"))
    layer.draw(*badge(room, left + height * 0.46, top + height / 2, height * 0.33))
    left += round(height * 0.92)
    layer.write(box(None, left, top, right - left, height), room.title, size, ink, halign="left",
                bold=0)


def _home(layer, prefix, shape, scale):
    layer.add(shape, f"{prefix}-home", home=True)
    layer.draw(*icon("home", *shape.middle, scale, WHITE, None))


def _floor(layer, prefix, shape, words, size, target, current):
    fill, ink = (WHITE, INK) if target == current else (SLATE, WHITE)
    layer.write(shape._replace(fill=fill), words, size, ink, f"{prefix}-{target}", world=target)


def _languages(layer, prefix, shapes, size):
    """The tick is part of the translations, so it is right whatever has set the language."""
    for shape, code, words in zip(shapes, ("en", "fr"), (("✓ EN", "EN"), ("FR", "✓ FR"))):
        layer.write(shape, words, size, WHITE, f"{prefix}-{code}", language=code)


def _wide(group, prefix, floor):
    """For 800x480 and a little more."""
    for side, x, width in (("left", 0, 170), ("right", WIDTH - 64, 64)):
        group.layer(f"wide-{side}", pin=side).draw(box(INK, x, 0, width, HEIGHT))

    left = group.layer("wide-directory", pin="topleft")
    left.write(box(None, 10, 6, 150, 68), NAME, 20, WHITE)
    for n, name in enumerate(DIRECTORY):
        _entry(left, prefix, ROOMS[name], box(SLATE, 12, 82 + 49 * n, 148, 43, 10), 15, WHITE)

    right = group.layer("wide-controls", pin="right")
    keys = [box(SLATE, WIDTH - 58, HEIGHT / 2 + y, 52, 64, 10) for y in (-228, -158, -44, 26, 164)]
    for key, target, digit in zip(keys, ("upper", "ground"), "10"):
        _floor(right, prefix, key, (digit, digit), 24, target, floor)
    _languages(right, prefix, keys[2:4], 15)
    _home(right, prefix, keys[4], 0.7)


def _tall(group, prefix, floor):
    """For 1080x1920."""
    top = group.layer("tall-title", pin="top")
    top.draw(box(INK, 0, 0, WIDTH, 150))
    top.write(box(None, 40, 22, 1000, 66), NAME, 52, WHITE, halign="left")
    top.write(box(None, 40, 88, 1000, 40), HINT, 28, MIST, halign="left", bold=0)

    bottom = group.layer("tall-controls", pin="bottom")
    for n, name in enumerate(DIRECTORY):
        shape = box(WHITE, 27 + 260 * (n % 4), HEIGHT - 348 + 98 * (n // 4), 246, 84, 20)
        _entry(bottom, prefix, ROOMS[name], shape.outlined(EDGE, 2), 25, INK)
    bottom.draw(box(INK, 0, HEIGHT - 140, WIDTH, 140))
    keys = [box(SLATE, x, HEIGHT - 116, width, 92, 20) for x, width in
            ((27, 300), (339, 240), (631, 124), (767, 124), (943, 110))]
    for key, (target, words) in zip(keys, FLOORS.items()):
        _floor(bottom, prefix, key, words, 28, target, floor)
    _languages(bottom, prefix, keys[2:4], 28)
    _home(bottom, prefix, keys[4], 1.15)


def draw(tmx, floor):
    _wide(tmx.group("wide"), f"{floor}-wide", floor)
    _tall(tmx.group("tall", hidden=True), f"{floor}-tall", floor)
