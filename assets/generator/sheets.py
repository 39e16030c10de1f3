"""Gathers tiles into sheets."""

from dataclasses import dataclass

from .canvas import SCALE, Canvas
from .images import CLEAR, scaled_rows
from .palette import MAGENTA, ramp

LINE, MARKER = ramp("00a000 0000ff")


@dataclass
class Thing:
    """What a map can show: a picture, or the frames of an animation."""

    frames: list
    blocks: tuple = ((0, 0),)  # Cells that cannot be walked on, from the thing's own.
    frame_ms: int = 0
    footprint: tuple = None


def still(canvas, **traits):
    return Thing([canvas], **traits)


class Sheet:
    """Numbers things from 0 in the order given. Frames that no thing begins with follow."""

    def __init__(self, things, columns):
        self.things = things
        self.columns = columns
        self.tiles = [thing.frames[0] for thing in things.values()]
        self.number = {name: number for number, name in enumerate(things)}
        self.frames = {}
        for name, thing in things.items():
            self.frames[name] = [self.number[name], *map(self._share, thing.frames[1:])]
        self.tiles += [Canvas()] * (-len(self.tiles) % columns)

    def _share(self, frame):
        if frame not in self.tiles:
            self.tiles.append(frame)
        return self.tiles.index(frame)

    def common_bounds(self):
        """The smallest rectangle that holds every tile, with their anchors in one place."""
        return Canvas.fromkeys(at for tile in self.tiles for at in tile).bounds()

    def _arrange(self, blocks):
        rows = []
        for first in range(0, len(blocks), self.columns):
            rows += [sum(parts, []) for parts in zip(*blocks[first : first + self.columns])]
        return rows

    def plain(self, background=CLEAR):
        bounds = self.common_bounds()
        return self._arrange([scaled_rows(tile, *bounds, background) for tile in self.tiles])

    def gridded(self):
        """Each tile with a line above and to its left, and markers for its anchor."""
        bounds = [tile.bounds() for tile in self.tiles]
        width, height = max(b[2] for b in bounds), max(b[3] for b in bounds)
        blocks = []
        for tile, (left, top, _, _) in zip(self.tiles, bounds):
            anchor_x, anchor_y = -left * SCALE, -top * SCALE + SCALE - 1
            block = [[MAGENTA] + [MARKER if x == anchor_x else LINE for x in range(width * SCALE)]]
            for y, row in enumerate(scaled_rows(tile, left, top, width, height)):
                block.append([MARKER if y == anchor_y else LINE] + row)
            blocks.append(block)
        return self._arrange(blocks)
