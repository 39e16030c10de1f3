"""The second world: a walled island, in isometric view."""

from .canvas import area
from .ground import GREEN, Terrain
from .land import Land
from .noise import chance, hills, pick

# So much sea that a 1920x1080 view from the shore sees nothing else.
SIDE = 112
MIDDLE = SIDE // 2
# Arrivals stand to the screen's right of the portal, so walking on does not take them back.
START = (MIDDLE + 1, MIDDLE - 1)
PORTAL = (MIDDLE - 1, MIDDLE + 1)
WALL = 9

PLAN = {
    "hall": [(-1, -5), (-4, 6)],
    "guildhall": [(6, -5)],
    "great tower": [(-5, -3)],
    "tower": [(-WALL, -WALL), (WALL + 1, -WALL), (-WALL, WALL + 1)],
    "way home": [(-2, 0)],
    "obelisk": [(12, -2), (12, 2), (-2, 12), (2, 12)],
    "cherry": [(5, 5), (-7, 2)],
    "maple": [(2, -6), (11, 7), (6, 12)],
    "well": [(3, 2)],
    "lamp": [(2, -3), (-3, 3)],
    "barrel": [(7, -5), (0, -6), (-3, 5)],
    "hedge": [(n, 8) for n in range(4, 9)] + [(8, n) for n in range(4, 8)],
    "roses": [(7, -3), (4, 7), (7, 4), (-2, 8)],
    "sheep": [(10, -4), (12, -5), (-4, 11), (10, 10)],
    "boat": [(21, 2), (2, 20)],
}


def _terrain(x, y):
    dx, dy = x - MIDDLE - 0.5, y - MIDDLE - 0.5
    inland = 18 + 2.5 * hills(x, y, 7, (SIDE, SIDE), 1) - (dx * dx + dy * dy) ** 0.5
    if inland < 1.5:
        return Terrain.BEACH if inland > 0 else Terrain.SHALLOW if inland > -3 else Terrain.DEEP
    if max(abs(dx), abs(dy)) < 4 or (min(abs(dx), abs(dy)) < 1 and dx + dy > -5):
        return Terrain.PAVING
    lush = min(dx, dy) < -WALL or hills(x, y, 4, (SIDE, SIDE), 2) > 0.4
    return Terrain.WOODS if lush else Terrain.LAWN


def _growth_for(land, x, y):
    terrains, luck = land.terrains_of(x, y), chance(x, y, 2)
    if terrains == {Terrain.BEACH}:
        return "rock" if luck < 0.06 else None
    if not terrains <= GREEN:
        return None
    outside = min(x, y) < MIDDLE - WALL - 1
    if outside and land.has_room(x, y):
        return pick(("pine", "pine", "spruce", "maple", "lime"), x, y)
    return pick(("violets", "daisies", "tall grass"), x // 3, y // 3) if luck > 0.8 else None


def build(catalogue):
    land = Land(SIDE, SIDE, catalogue)
    for x, y in land.cells:
        land.terrain[x, y] = _terrain(x, y)
    land.simplify()
    for name, places in PLAN.items():
        for dx, dy in places:
            land.put(name, MIDDLE + dx, MIDDLE + dy)
    for n in range(1 - WALL, WALL):
        land.put("rampart", MIDDLE + n, MIDDLE - WALL)
        land.put("rampart", MIDDLE - WALL, MIDDLE + n)
    land.grow(_growth_for)
    return land
