"""Flat shapes, which become either Tiled objects or the pixels of a picture."""

from math import ceil, cos, hypot, pi, sin
from typing import NamedTuple

from ..images import rgb_png

SAMPLES = 4  # along each side of a pixel


class Shape(NamedTuple):
    kind: str
    points: list  # for a rectangle or an ellipse, two corners
    fill: str = None
    stroke: str = None
    width: float = 0
    radius: float = 0

    @property
    def middle(self):
        return tuple(sum(axis) / len(axis) for axis in zip(*self.points))

    def placed(self, dx, dy, scale=1):
        points = [(dx + x * scale, dy + y * scale) for x, y in self.points]
        return self._replace(points=points, width=self.width * scale, radius=self.radius * scale)

    def outlined(self, color, width):
        return self._replace(stroke=color, width=width)


def _pairs(numbers):
    return list(zip(numbers[::2], numbers[1::2]))


def box(color, x, y, width, height, radius=0):
    return Shape("rectangle", [(x, y), (x + width, y + height)], color, radius=radius)


def disc(color, x, y, rx, ry=None):
    return Shape("ellipse", [(x - rx, y - (ry or rx)), (x + rx, y + (ry or rx))], color)


def polygon(color, *numbers):
    return Shape("polygon", _pairs(numbers), color)


def line(color, width, *numbers):
    return Shape("polyline", _pairs(numbers), None, color, width)


def arc(x, y, rx, ry, start=0, end=360, steps=24):
    """The numbers of a polygon or line along an ellipse, by degrees clockwise from the right."""
    angles = ((start + (end - start) * n / steps) * pi / 180 for n in range(steps + 1))
    return [round(n, 2) for angle in angles for n in (x + rx * cos(angle), y + ry * sin(angle))]


def _outlines(shape):
    """Polygons that together cover a shape, which has either a fill or a stroke."""
    if shape.kind == "polygon":
        yield shape.points
    elif shape.kind == "polyline":
        half = shape.width / 2
        yield from (_pairs(arc(x, y, half, half, steps=12)) for x, y in shape.points)
        for (x, y), (u, v) in zip(shape.points, shape.points[1:]):
            dx, dy = (n * half / hypot(u - x, v - y) for n in (v - y, x - u))
            yield [(x + dx, y + dy), (u + dx, v + dy), (u - dx, v - dy), (x - dx, y - dy)]
    else:
        (left, top), (right, bottom) = shape.points
        rx = ry = shape.radius
        if shape.kind == "ellipse":
            rx, ry = (right - left) / 2, (bottom - top) / 2
        left, top, right, bottom = left + rx, top + ry, right - rx, bottom - ry
        corners = (right, bottom), (left, bottom), (left, top), (right, top)
        yield [point for n, corner in enumerate(corners)
               for point in _pairs(arc(*corner, rx, ry, 90 * n, 90 * n + 90, 16))]


def _fill(rows, points, ink):
    crossings = {}
    for (x, y), (u, v) in zip(points, points[1:] + points[:1]):
        for row in range(max(ceil(min(y, v)), 0), min(ceil(max(y, v)), len(rows))):
            crossings.setdefault(row, []).append(ceil(x + (u - x) * (row - y) / (v - y)))
    for row, ends in crossings.items():
        for left, right in _pairs(sorted(ends)):
            left, right = max(left, 0), min(right, len(rows[row]))
            if left < right:
                rows[row][left:right] = ink * (right - left)


def _averaged(samples, width):
    """One channel's pixels. A long integer adds up all of them at once, in 16 bits each."""
    lanes, total = bytearray(2 * len(samples) // SAMPLES**2), 0
    for first in range(SAMPLES):
        rows = b"".join(samples[at : at + width * SAMPLES] for at in
                        range(first * width * SAMPLES, len(samples), width * SAMPLES**2))
        for column in range(SAMPLES):
            lanes[::2] = rows[column::SAMPLES]
            total += int.from_bytes(lanes, "little")
    return (total * (256 // SAMPLES**2)).to_bytes(len(lanes), "little")[1::2]


def picture(shapes, width, height):
    """An anti-aliased PNG of shapes in up to 256 colours."""
    rows, inks = [bytearray(width * SAMPLES) for _ in range(height * SAMPLES)], {}
    for shape in shapes:
        ink = bytes([inks.setdefault(shape.fill or shape.stroke, len(inks))])
        for points in _outlines(shape.placed(0, 0, SAMPLES)):
            _fill(rows, points, ink)
    samples, pixels = b"".join(rows), bytearray(3 * width * height)
    palette = b"".join(bytes.fromhex(color[1:]) for color in inks).ljust(768)
    for channel in range(3):
        pixels[channel::3] = _averaged(samples.translate(palette[channel::3]), width)
    return rgb_png([pixels[at : at + 3 * width] for at in range(0, len(pixels), 3 * width)])
