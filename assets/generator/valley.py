"""The first world: rivers, lakes, roads and forests that meet themselves at the edges."""

from . import villages
from .canvas import area
from .ground import GREEN, WET, Terrain
from .land import Land
from .noise import chance, ease, hills, pick

GRID = (10, 10)
MAP_CELLS = (24, 16)
SIZE = WIDTH, HEIGHT = GRID[0] * MAP_CELLS[0], GRID[1] * MAP_CELLS[1]
START = (36, 24)
PORTAL = (6, 0)  # From the start.

# Rivers run south and roads east, this far apart, and wander except where they cross.
RIVER_GAP, ROAD_GAP = 80, 40
CROSSINGS = [(START[0] + i * RIVER_GAP, START[1] + j * ROAD_GAP) for i, j in area(0, 0, 3, 4)]
VILLAGES = [CROSSINGS[n] for n in (0, 2, 4, 6, 8, 10)]


def _offset(position, origin, period):
    """The signed distance to the nearest of origin + n * period."""
    return (position - origin + period / 2) % period - period / 2


def _distance(x, y, cx, cy, rx, ry):
    """1 on the rim of an ellipse."""
    return ((_offset(x, cx, WIDTH) / rx) ** 2 + (_offset(y, cy, HEIGHT) / ry) ** 2) ** 0.5


def _from_road(x, y):
    freedom = ease((abs(_offset(x, START[0] + 2, RIVER_GAP)) - 17) / 16)
    road = round((y - START[1]) / ROAD_GAP) % (HEIGHT // ROAD_GAP)
    bend = 7 * freedom * hills(x, road * 20, 20, SIZE, 1)
    return abs(_offset(y, START[1] + 2.5 + bend, ROAD_GAP))


def _from_lane(x, y):
    """Lanes run south, halfway between the rivers."""
    return abs(_offset(x, START[0] + 34.5 + 5 * hills(0, y, 16, SIZE, 2), RIVER_GAP))


def _river_depth(x, y):
    freedom = ease((abs(_offset(y, START[1] + 3, ROAD_GAP)) - 2) / 6)
    river = round((x - START[0] + 10) / RIVER_GAP) % (WIDTH // RIVER_GAP)
    loops = ease(abs(_offset(y, START[1] + 5, 20)) / 10)
    bend = freedom * (2 * hills(river * 40, y, 16, SIZE, 3) + 1.5 - 6 * loops)
    return 2.1 + 0.5 * freedom - abs(_offset(x, START[0] - 9.5 + bend, RIVER_GAP))


def _from_village(x, y):
    """1 at the edge of the nearest."""
    return min(_distance(x, y, vx + 5, vy + 3, 17, 11) for vx, vy in VILLAGES)


def _lake_depth(x, y):
    room = min(_from_road(x, y) - 4, _from_lane(x, y) - 4, 9 * (_from_village(x, y) - 1.7))
    wild = min(12 * hills(x, y, 20, SIZE, 4), room) + 2.5 * hills(x, y, 5, SIZE, 5) - 2
    by_home = 5 * (1 - _distance(x, y, START[0] - 13, START[1] + 13.5, 9, 6.5))
    return max(wild, by_home + 0.9 * hills(x, y, 4, SIZE, 6))


def _forest(x, y):
    """Positive where trees crowd."""
    behind_home = max(0, 1.5 - _distance(x, y, START[0] - 2, START[1] - 12, 34, 10))
    cleared = 1 - ease((_from_village(x, y) - 0.8) * 3)
    wild = hills(x, y, 16, SIZE, 7) + 0.4 * hills(x, y, 4, SIZE, 8)
    return wild + 2.4 * behind_home - 1.7 * cleared


def _terrain(x, y):
    lake = _lake_depth(x, y)
    depth = max(lake, _river_depth(x, y))
    if depth > 0:
        return Terrain.DEEP if depth > 1.6 else Terrain.SHALLOW
    if _from_road(x, y) < 1 or _from_lane(x, y) < 1:
        return Terrain.ROAD
    forest = _forest(x, y)
    if lake > -1.9 and forest < 0 and _from_road(x, y) > 4.9:
        return Terrain.BEACH
    lush = forest > 0 or hills(x, y, 4, SIZE, 15) + hills(x + 1, y + 2, 5, SIZE, 17) > 0.5
    return Terrain.WOODS if lush else Terrain.LAWN


def _bridge(land, x, y):
    for column in range(x - 16, x - 3):
        if land.terrains_of(column, y + 2) & WET:
            land.put("bridge deck", column, y + 1)
            land.put("bridge side", column, y + 4)
            land.reserve(area(column - 1, y + 1, 3, 7))
            ramp = area(column - 1, y + 4, 4, 1)
            land.cover([at for at in ramp if land.terrain[at] not in WET], Terrain.ROAD)
            for row in (y + 2, y + 3):
                land.blocked[column, row] = False


def _tree_for(x, y):
    """Like grows near like."""
    kind = hills(x, y, 10, SIZE, 9) + 0.5 * chance(x, y, 10) - 0.25
    if kind < -0.15:
        return pick(("spruce", "pine", "pine", "fir"), x, y, 11)
    if kind < 0.6:
        return pick(("oak", "oak", "elm", "beech", "lime", "birch"), x, y, 11)
    return pick(("maple", "rowan", "lime", "birch"), x, y, 11)


def _growth_for(land, x, y):
    terrains, luck = land.terrains_of(x, y), chance(x, y, 12)
    if terrains == {Terrain.SHALLOW}:
        if luck > 0.99:
            return "duck"
        return "lilies" if luck < 0.1 + 0.3 * hills(x, y, 5, SIZE, 13) else None
    if terrains == {Terrain.SHALLOW, Terrain.LAWN}:
        return "reeds" if luck < 0.22 else None
    if Terrain.BEACH in terrains:
        return pick(("rock", "stones"), x, y) if luck < 0.05 else None
    if not terrains <= GREEN:
        return None
    in_woods = _forest(x, y) > 0.1
    if luck < (1 if in_woods else 0.012) and land.has_room(x, y):
        if Terrain.ROAD not in land.terrains_of(x, y - 2):
            return _tree_for(x, y)
    if in_woods:
        return pick(("bush", "mushrooms", "stump", "tall grass"), x, y) if luck < 0.1 else None
    if luck < 0.9 * (hills(x, y, 4, SIZE, 14) - 0.35):
        flowers = ("daisies", "buttercups", "poppies", "violets")
        return pick(flowers, x // 6, y // 6)
    if luck > 0.93:
        return pick(("rock", "boulder", "stones", "bush", "shrub") + ("tall grass",) * 7, x, y)
    if luck > 0.85 and hills(x, y, 8, SIZE, 16) > 0.6:
        return pick(("sheep", "ram"), x, y)
    return None


def build(catalogue):
    land = Land(WIDTH, HEIGHT, catalogue)
    for x, y in land.cells:
        land.terrain[x, y] = _terrain(x, y)
    for crossing in CROSSINGS:
        _bridge(land, *crossing)
    villages.home(land, *START)
    land.put("portal", START[0] + PORTAL[0], START[1] + PORTAL[1] - 1)
    for centre in VILLAGES[1:]:
        villages.hamlet(land, *centre)
    land.simplify()
    land.grow(_growth_for)
    return land
