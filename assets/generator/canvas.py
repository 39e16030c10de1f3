"""Pictures. Art is drawn in cells of 16 pixels and doubled as it is saved."""

from math import ceil, floor, sqrt

from .palette import NIGHT, faded, mix

CELL = 16
SCALE = 2
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))


def area(left, top, width, height):
    """The points of a rectangle, row by row."""
    return [(x, y) for y in range(top, top + height) for x in range(left, left + width)]


def oval(cx, cy, rx, ry):
    """Yields the pixels of an ellipse, each with its place (u, v) in the unit circle."""
    for y in range(floor(cy - ry), ceil(cy + ry)):
        for x in range(floor(cx - rx), ceil(cx + rx)):
            u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
            if u * u + v * v <= 1:
                yield x, y, u, v


def sunlight(u, v):
    """How bright a ball is at (u, v), from 0 to 1. The sun is at the upper left throughout."""
    return 0.36 - 0.3 * u - 0.36 * v + 0.26 * sqrt(max(0, 1 - u * u - v * v))


class Canvas(dict):
    """Colours by (x, y), without bounds. A tile's anchor is at (0, 0)."""

    @classmethod
    def from_text(cls, text, colors, left=0, top=0):
        """One letter for each pixel and a word for each row; a dot is transparent."""
        return cls(
            ((left + x, top + y), colors[letter])
            for y, row in enumerate(text.split())
            for x, letter in enumerate(row)
            if letter != "."
        )

    def bounds(self):
        """The left, top, width and height of the pixels and the anchor."""
        xs, ys = zip((0, 0), *self)
        return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1

    def box(self, left, top, width, height, color):
        self.update(dict.fromkeys(area(left, top, width, height), color))

    def disc(self, cx, cy, rx, ry, color):
        self.update(((x, y), color) for x, y, _, _ in oval(cx, cy, rx, ry))

    def paste(self, other, dx=0, dy=0):
        self.update(((x + dx, y + dy), color) for (x, y), color in other.items())
        return self

    def moved(self, dx, dy):
        return Canvas().paste(self, dx, dy)

    def mirrored(self):
        return Canvas(((-1 - x, y), color) for (x, y), color in self.items())

    def without_shadow(self):
        return Canvas((at, color) for at, color in self.items() if color[3] == 255)

    def darken(self, points, share):
        for at in points:
            if at in self:
                self[at] = mix(self[at], NIGHT, share)
        return self

    def outline(self, share=0.62):
        """Rings the picture with a darker shade of whatever it borders."""
        for (x, y), color in list(self.items()):
            for dx, dy in SIDES:
                self.setdefault((x + dx, y + dy), mix(color, NIGHT, share))
        return self

    def shadow(self, points):
        """Lays a shadow with a soft rim behind what is drawn."""
        points = set(points)
        for x, y in sorted(points):
            inside = all((x + dx, y + dy) in points for dx, dy in SIDES)
            self.setdefault((x, y), faded(NIGHT, 76 if inside else 40))
        return self

    def round_shadow(self, cx, cy, rx, ry):
        return self.shadow((x, y) for x, y, _, _ in oval(cx, cy, rx, ry))
