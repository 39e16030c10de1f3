#!/usr/bin/env python3
"""Pictures of the classic formats, against a painter that knows only the manual."""

import random
import struct
import unittest

from program import ProgramTest, decode_png, encode_png

KEY, LINE, MARKER, BACKGROUND = (255, 0, 255), (0, 255, 0), (0, 0, 255), (0x10, 0x20, 0x30)
WIDTH, HEIGHT = 8, 4  # of a cell
COLUMNS, ROWS = 4, 3  # of a map; odd rows make a stagger differ from map to map
GRID = 3, 2

MANIFEST = f"""[tileset ground]
image = ground.png
tile = {WIDTH}x{HEIGHT}
[tileset things]
image = things.png
[world w]
format = triad
maps = {{n}}.map
grid = {GRID[0]}x{GRID[1]}
cells = {COLUMNS}x{ROWS}
cell = {WIDTH}x{HEIGHT}
ground = ground
structures = things
background = #102030
"""

TMX = """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="4">
 <tileset firstgid="1" name="t" tilewidth="8" tileheight="4">
  <image source="ground.png" trans="ff00ff"/>
 </tileset>
 <layer name="l" width="1" height="1"><data encoding="csv">%d</data></layer>
</map>"""

CORNERS = {
    "orthogonal": lambda x, y: (x * WIDTH, y * HEIGHT),
    "staggered": lambda x, y: (x * WIDTH + y % 2 * WIDTH // 2, y * HEIGHT // 2),
    "isometric": lambda x, y: ((x - y + GRID[1] * ROWS - 1) * WIDTH // 2, (x + y) * HEIGHT // 2),
}


def side_by_side(pictures):
    return [sum(rows, []) for rows in zip(*pictures)]


def with_lines(picture, anchor):
    top = [KEY] + [MARKER if x == anchor[0] else LINE for x in range(len(picture[0]))]
    return [top] + [[MARKER if y == anchor[1] else LINE] + row for y, row in enumerate(picture)]


def paint(canvas, picture, left, top):
    for y, row in enumerate(picture, top):
        for x, color in enumerate(row, left):
            if color != KEY and 0 <= y < len(canvas) and 0 <= x < len(canvas[0]):
                canvas[y][x] = color


class Classic(ProgramTest):
    def setUp(self):
        super().setUp()
        self.random = random.Random(3)
        self.ground = [self.noise(WIDTH, HEIGHT) for _ in range(5)]
        self.things = [(self.noise(13, 11), (self.random.randrange(13), self.random.randrange(11)))
                       for _ in range(4)]
        self.write("ground.png", encode_png(side_by_side(self.ground)))
        self.write("things.png", encode_png(side_by_side(with_lines(*each) for each in self.things)))
        self.cells = {}
        for number in range(GRID[0] * GRID[1]):
            column, row = divmod(number, GRID[1])
            codes = {
                (column * COLUMNS + x, row * ROWS + y):
                (self.random.randrange(5), max(0, self.random.randrange(-5, 4)))
                for y in range(ROWS) for x in range(COLUMNS)
            }
            if number != 3:
                self.write(f"{number}.map", "".join("%d%d0" % pair for pair in codes.values()).encode())
                self.cells.update(codes)

    def noise(self, width, height):
        return [[self.random.choice([KEY, *[tuple(self.random.randbytes(3))] * 3])
                 for _ in range(width)] for _ in range(height)]

    def write(self, name, content):
        (self.folder / name).write_bytes(content)

    def render(self, *words):
        return decode_png(self.succeed("render", *words, "-o", "/dev/stdout"))

    def render_manifest(self, more, *words):
        self.write("a.teselo", (MANIFEST + more).encode())
        return self.render("a.teselo", *words)

    def paint_world(self, canvas, layout="orthogonal", laps=(0,), at=(0, 0)):
        placed = []
        for (x, y), codes in self.cells.items():
            for across in laps:
                for down in laps:
                    left, top = CORNERS[layout](x + across * GRID[0] * COLUMNS,
                                                y + down * GRID[1] * ROWS)
                    placed.append((top - at[1], left - at[0], *codes))
        for top, left, ground, _ in sorted(placed):
            paint(canvas, self.ground[ground], left, top)
        for top, left, _, number in sorted(placed):
            if number:
                picture, (x, y) = self.things[number]
                paint(canvas, picture, left + WIDTH // 2 - x, top + HEIGHT - 1 - y)
        return canvas

    def blank(self, width, height):
        return [[BACKGROUND] * width for _ in range(height)]

    def test_a_world_with_a_void_map_in_each_layout(self):
        for layout, size in ("orthogonal", (96, 24)), ("isometric", (72, 36)), ("staggered", (100, 14)):
            with self.subTest(layout):
                expected = self.paint_world(self.blank(*size), layout)
                self.assertTrue(self.render_manifest(f"layout = {layout}") == expected)

    def test_a_view_larger_than_a_world_that_wraps(self):
        expected = self.paint_world(self.blank(150, 60), laps=range(-2, 3), at=(-30, -20))
        self.assertTrue(self.render_manifest("wrap = xy", "--at=-30,-20", "--size=150x60") == expected)

    def test_a_view_begins_at_the_start_without_a_walker_too(self):
        expected = self.paint_world(self.blank(20, 10), at=(5 * WIDTH + 4 - 10, 2 * HEIGHT + 2 - 5))
        self.assertEqual(self.render_manifest("start = 2 1,2", "--size=20x10"), expected)

    def test_a_backdrop_is_an_image_layer(self):
        sky = [[(x, y, 99) for x in range(30)] for y in range(20)]
        self.write("sky.png", encode_png(sky))

        # The view's centre is 60,20, and a layer shifts by that times one less its factor.
        for keys, lefts, top in [
            ("", [-10], -4),
            ("backdrop-parallax = 0.5", [20], 6),
            ("backdrop-parallax = 0,1\nbackdrop-repeat = x", range(-10, 100, 30), -4),
        ]:
            with self.subTest(keys):
                canvas = self.blank(100, 32)
                for left in lefts:
                    paint(canvas, sky, left, top)
                got = self.render_manifest("backdrop = sky.png\n" + keys, "--at=10,4", "--size=100x32")
                self.assertTrue(got == self.paint_world(canvas, at=(10, 4)))

    def test_a_mappy_map_needs_no_manifest(self):
        self.write("level.map", struct.pack("<6i", 2, 2, 5, 0, 1, 2))
        canvas = self.blank(2 * WIDTH, 2 * HEIGHT)
        for tile, x, y in (4, 0, 0), (0, 0, HEIGHT), (1, WIDTH, HEIGHT):
            paint(canvas, self.ground[tile], x, y)
        words = "level.map", "--tileset=ground.png", "--tile=8x4", "--background=#102030"
        self.assertEqual(self.render(*words), canvas)

    def test_grids_of_mappy_and_tiled_maps(self):
        for number in 1, 2, 3:
            self.write(f"{number}.mappy", struct.pack("<3i", 1, 1, number + 1))
            self.write(f"{number}.tiled", (TMX % (number + 1)).encode())
        for kind, ground in ("mappy", "ground = ground"), ("tiled", ""):
            for maps, tiles in ("{n}", [1, 2, 3]), ("3", [3]):
                with self.subTest(kind, maps=maps):
                    side = 2 if maps == "{n}" else 1
                    world = f"[world v]\nformat = {kind}\nmaps = {maps}.{kind}\n{ground}\n"
                    canvas = self.blank(side * WIDTH, side * HEIGHT)
                    for tile in tiles:
                        column, row = divmod(tile % side**2, side)
                        paint(canvas, self.ground[tile], column * WIDTH, row * HEIGHT)
                    world += "background = #102030\n" + ("grid = 2x2" if side == 2 else "")
                    self.assertEqual(self.render_manifest(world, "--world=v"), canvas)

    def test_a_broken_map_is_an_error(self):
        self.write("a.teselo", MANIFEST.encode())
        self.write("5.map", b"000")
        self.refuse(1, "5.map:1: ends after 1 cell", "render", "a.teselo", "-o", "out.png")

    def test_a_world_without_any_file_is_pointed_out(self):
        self.write("a.teselo", MANIFEST.replace("{n}", "map{n}").encode())
        result = self.run_teselo("render", "a.teselo", "-o", "/dev/stdout")
        self.assertEqual(decode_png(result.stdout), self.blank(96, 24))
        self.assertRegex(result.stderr, rb"\Ateselo: warning: a.teselo: map0.map: no such file.*\n\Z")


unittest.main()
