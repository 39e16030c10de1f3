#!/usr/bin/env python3
"""The files in assets/ are what their generator writes, and are fit to be shown and walked."""

import os
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from configparser import ConfigParser
from pathlib import Path

TESELO = os.environ["TESELO"]
ASSETS = Path(os.environ["TESELO_SOURCE"], "assets")


def content(path):
    """A file's bytes; for a PNG, its chunks unpacked, since zlib's versions pack differently."""
    data, chunks, at = path.read_bytes(), [], 8
    if path.suffix != ".png":
        return data
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        body = data[at + 8 : at + 8 + size]
        chunks.append((kind, zlib.decompress(body) if kind == b"IDAT" else body))
        at += size + 12
    return chunks


def generated_files(root):
    folders = ("demo", "kiosk", "level", "tiled")
    paths = [path for folder in folders for path in (root / folder).rglob("*.*")]
    return sorted(path.relative_to(root) for path in paths) + [Path("files.mk")]


class World:
    """The walkable cells of one of the demo's worlds, read without the library."""

    def __init__(self, section):
        self.columns, self.rows = map(int, section.get("grid", "1x1").split("x"))
        self.width, self.height = map(int, section["cells"].split("x"))
        self.free = set()
        for number in range(self.columns * self.rows):
            lines = (ASSETS / "demo" / section["maps"].format(n=number)).read_bytes().splitlines()
            self.free |= {
                self.cell(f"{number} {x},{y}")
                for y, line in enumerate(lines)
                for x, status in enumerate(line[2::3])
                if status % 2 == 0
            }
        self.start = self.cell(section["start"])

    def cell(self, place):
        number, x, y = map(int, place.replace(",", " ").split()[-3:])
        column, row = divmod(number, self.rows)
        return column * self.width + x, row * self.height + y

    def reach(self):
        """Where walking from the start leads, to a lap of the world east and south."""
        width, height = self.columns * self.width, self.rows * self.height
        seen, queue = {self.start}, [self.start]
        for x, y in queue:
            for u, v in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} - seen:
                if 0 <= u < 1.5 * width and 0 <= v < 1.5 * height:
                    if (u % width, v % height) in self.free:
                        seen.add((u, v))
                        queue.append((u, v))
        return seen


class Assets(unittest.TestCase):
    def run_teselo(self, *words):
        result = subprocess.run([TESELO, *words], capture_output=True, check=False)
        self.assertEqual((result.returncode, result.stderr), (0, b""), result.stdout[:1000])
        return result.stdout

    def test_the_generator_writes_the_committed_files(self):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([sys.executable, "-B", ASSETS / "generate.py", folder], check=True)
            self.assertEqual(generated_files(Path(folder)), generated_files(ASSETS))
            stale = [str(name) for name in generated_files(ASSETS)
                     if content(folder / name) != content(ASSETS / name)]
        self.assertEqual(stale, [], "run assets/generate.py")

    def test_check_finds_no_problem(self):
        for name in ("demo/demo.teselo", "level/level.teselo", "tiled/village.tmx"):
            with self.subTest(name):
                self.run_teselo("check", ASSETS / name)

    def test_the_built_in_demo_is_the_one_on_disk(self):
        for world in ("valley", "keep"):
            with self.subTest(world):
                render = ("render", "--world", world, "--size", "640x360", "-o", "/dev/stdout")
                self.assertEqual(self.run_teselo(*render),
                                 self.run_teselo(*render, ASSETS / "demo/demo.teselo"))

    def test_the_demo_can_be_walked(self):
        manifest = ConfigParser()
        manifest.read(ASSETS / "demo/demo.teselo")
        valley, keep = World(manifest["world valley"]), World(manifest["world keep"])
        outward, homeward = manifest["portal outward"], manifest["portal homeward"]
        x, y = valley.start

        self.assertEqual(valley.cell(outward["from"]), (x + 6, y))
        self.assertLessEqual({(x + step, y) for step in range(7)}, valley.free)
        self.assertLessEqual({keep.cell(outward["to"]), keep.cell(homeward["from"])}, keep.reach())
        laps = {(x + valley.columns * valley.width, y), (x, y + valley.rows * valley.height)}
        self.assertLessEqual(laps | {valley.cell(homeward["to"])}, valley.reach())


if __name__ == "__main__":
    unittest.main()
