"""A piece of country as it is laid out: terrain, and the things that stand on it."""

from . import ground
from .canvas import SIDES, area
from .ground import Terrain
from .noise import chance


class Torus(dict):
    """Values by (x, y), where both axes wrap."""

    def __init__(self, width, height):
        super().__init__()
        self.width, self.height = width, height

    def _wrap(self, at):
        return at[0] % self.width, at[1] % self.height

    def __getitem__(self, at):
        return self.get(self._wrap(at))

    def __setitem__(self, at, value):
        super().__setitem__(self._wrap(at), value)


class Land:
    def __init__(self, width, height, catalogue):
        self.cells = area(0, 0, width, height)
        self.catalogue = catalogue
        self.terrain = Torus(width, height)  # At the top left corner of each cell.
        self.things = Torus(width, height)
        self.blocked = Torus(width, height)  # Overrides what the ground says.
        self.taken = Torus(width, height)  # Where nothing more is to grow.

    def ground_at(self, x, y):
        return ground.key_at(self.terrain, x % self.terrain.width, y % self.terrain.height)

    def terrains_of(self, x, y):
        return {self.terrain[at] for at in area(x, y, 2, 2)}

    def is_blocked(self, x, y):
        blocked = self.blocked[x, y]
        return ground.is_under_water(self.ground_at(x, y)) if blocked is None else blocked

    def cover(self, points, terrain):
        for at in points:
            self.terrain[at] = terrain

    def reserve(self, cells):
        for at in cells:
            self.taken[at] = True

    def put(self, name, x, y):
        self.things[x, y] = name
        self.taken[x, y] = True
        for dx, dy in self.catalogue[name].blocks:
            self.blocked[x + dx, y + dy] = self.taken[x + dx, y + dy] = True

    def fence(self, cells):
        for x, y in cells:
            self.put(("fence", (x + 1, y) in cells, (x, y + 1) in cells), x, y)

    def grow(self, choose):
        """Fills free cells with whatever choose(land, x, y) names, if anything."""
        for x, y in sorted(self.cells, key=lambda cell: chance(*cell, 0)):
            name = None if self.taken[x, y] else choose(self, x, y)
            if name:
                self.put(name, x, y)

    def has_room(self, x, y):
        """Whether a tree here would leave a way around itself."""
        return not any(self.blocked[at] for at in area(x - 1, y - 1, 3, 3))

    def simplify(self):
        """Removes stray sand, and keeps terrains apart so that the tiles fit a triad's codes."""
        for x, y in self.cells:
            if self.terrain[x, y] == Terrain.BEACH:
                alone = all(self.terrain[x + dx, y + dy] != Terrain.BEACH for dx, dy in SIDES)
                dry = all(self.terrain[at] not in ground.WET for at in area(x - 2, y - 2, 5, 5))
                if alone or dry:
                    self.terrain[x, y] = Terrain.LAWN
        for terrain, friends, otherwise in (
            (Terrain.DEEP, ground.WET, Terrain.SHALLOW),
            (Terrain.WOODS, ground.GREEN, Terrain.LAWN),
        ):
            for x, y in self.cells:
                if self.terrain[x, y] == terrain:
                    if any(self.terrain[at] not in friends for at in area(x - 1, y - 1, 3, 3)):
                        self.terrain[x, y] = otherwise
