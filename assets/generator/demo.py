"""The built-in demo: its sheets, its triad maps and the manifest that names them."""

from . import buildings, ground, isometric, keep, plants, props, valley, walker
from .canvas import CELL, SCALE, Canvas, area
from .images import png
from .sheets import Sheet, still

ZERO = ord("0")
BANK = 200
FACINGS = ("down", "left", "right", "up")


def _ground_sheet(land, paint):
    keys = sorted({land.ground_at(*cell) for cell in land.cells})
    return Sheet({key: paint(key) for key in keys}, 16)


def _catalogue(sheets):
    return {name: thing for sheet in sheets.values() for name, thing in sheet.things.items()}


def _triads(land, floor, structures, left, top, width, height):
    numbers, first = {}, 0
    for sheet in structures.values():
        numbers |= {name: first + number for name, number in sheet.number.items()}
        first += len(sheet.tiles)
    text = bytearray()
    for x, y in area(left, top, width, height):
        bank, code = divmod(numbers[land.things[x, y]], BANK)
        codes = floor.number[land.ground_at(x, y)], code, 2 * bank + land.is_blocked(x, y)
        text += bytes(ZERO + code for code in codes) + b"\n" * (x == left + width - 1)
    return bytes(text)


def _listed(values):
    return ", ".join(map(str, values))


def _tileset_sections(name, sheet, plain):
    yield f"[tileset {name}]\nimage = {name}.png\n" + (
        f"tile = {CELL * SCALE}x{CELL * SCALE}\n" if plain else "")
    for key, thing in sheet.things.items():
        header = f"[tile {name} {sheet.number[key]}]\n"
        if thing.frame_ms:
            yield f"{header}frames = {_listed(sheet.frames[key])}\ndurations = {thing.frame_ms}\n"
        elif thing.footprint:
            yield header + "footprint = {}x{}\n".format(*thing.footprint)


def _in_valley(dx, dy):
    """A cell near the start, as a map's number and a cell of that map."""
    (column, x), (row, y) = map(divmod, (valley.START[0] + dx, valley.START[1] + dy),
                                valley.MAP_CELLS)
    return f"{column * valley.GRID[1] + row} {x},{y}"


def _world_sections(poses, valley_structures, keep_structures):
    walker_keys = f"""\
walker = walker 0
walker-standing = {_listed(poses.number["stand", facing] for facing in FACINGS)}
walker-walking = {_listed(poses.number["walk", facing] for facing in FACINGS)}
walker-speed = 180
"""
    portal_x, portal_y = valley.PORTAL
    yield f"""\
; Written by assets/generate.py.

[world valley]
format = triad
maps = valley/{{n}}.map
grid = {valley.GRID[0]}x{valley.GRID[1]}
cells = {valley.MAP_CELLS[0]}x{valley.MAP_CELLS[1]}
cell = {CELL * SCALE}x{CELL * SCALE}
wrap = xy
ground = ground
structures = {_listed(valley_structures)}
start = {_in_valley(0, 0)}
{walker_keys}
[world keep]
format = triad
maps = keep.map
cells = {keep.SIDE}x{keep.SIDE}
cell = {2 * CELL * SCALE}x{CELL * SCALE}
layout = isometric
ground = keep-ground
structures = {_listed(keep_structures)}
start = 0 {keep.START[0]},{keep.START[1]}
{walker_keys}
[portal outward]
from = valley {_in_valley(portal_x, portal_y)}
to = keep 0 {keep.START[0]},{keep.START[1]}

[portal homeward]
from = keep 0 {keep.PORTAL[0]},{keep.PORTAL[1]}
to = valley {_in_valley(portal_x - 2, portal_y)}
"""


class Demo:
    def __init__(self):
        # Things of like size share a sheet. Structure 0 means nothing, so it is a blank.
        self.structures = {
            "small": Sheet({None: still(Canvas())} | plants.undergrowth() | props.small_props(), 8),
            "large": Sheet(plants.trees() | props.large_props(), 8),
            "houses": Sheet(buildings.houses(), 4),
        }
        self.catalogue = _catalogue(self.structures)
        self.valley = valley.build(self.catalogue)
        self.ground = _ground_sheet(self.valley, ground.tile)

    def files(self):
        keep_structures = self.structures | {
            "stonework": Sheet(isometric.stonework(), 3),
            "halls": Sheet(isometric.halls(), 2),
            "towers": Sheet(isometric.towers(), 2),
        }
        island = keep.build(_catalogue(keep_structures))
        keep_ground = _ground_sheet(island, lambda key: isometric.ground_tile(ground.tile(key)))
        poses = Sheet(walker.poses(), 4)

        sections = list(_world_sections(poses, self.structures, keep_structures))
        # The largest first, so that later sheets reuse the memory in which they were decoded.
        sheets = {"keep-ground": keep_ground, "ground": self.ground, **keep_structures,
                  "walker": poses}
        for name, sheet in sheets.items():
            plain = sheet is self.ground
            sections += _tileset_sections(name, sheet, plain)
            yield f"{name}.png", png(sheet.plain() if plain else sheet.gridded())
        yield "demo.teselo", "\n".join(sections).encode()

        yield "keep.map", _triads(island, keep_ground, keep_structures, 0, 0, keep.SIDE, keep.SIDE)
        width, height = valley.MAP_CELLS
        for column, row in area(0, 0, *valley.GRID):
            yield f"valley/{column * valley.GRID[1] + row}.map", _triads(
                self.valley, self.ground, self.structures, column * width, row * height, width,
                height)
