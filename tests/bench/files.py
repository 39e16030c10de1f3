"""Studies of the teselo program on files that are written for the purpose."""

import base64
import json
import os
import random
import shutil
import struct
import subprocess
import tempfile
import time
import zlib
from pathlib import Path
from statistics import median

from tables import MEGABYTE

TESELO = os.environ.get("TESELO", str(Path("teselo").resolve()))
MEASURE = Path("tests/bench/measure").resolve()
TILE, ACROSS = 32, 16
GROUND_TILES = ACROSS * ACROSS // 2


class Skipped(Exception):
    pass


def write_png(path, width, rows):
    """Rows have one byte of grey for each pixel, or four of RGBA."""
    color_type = 0 if len(rows[0]) == width else 6

    def chunk(kind, data):
        return (struct.pack(">I", len(data)) + kind + data
                + struct.pack(">I", zlib.crc32(kind + data)))

    path.write_bytes(b"\x89PNG\r\n\x1a\n"
                     + chunk(b"IHDR", struct.pack(">IIBBBBB", width, len(rows), 8, color_type,
                                                  0, 0, 0))
                     + chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows), 1))
                     + chunk(b"IEND", b""))


def write_sheet(path):
    """Pixel art of four shades a tile: opaque ground, then as many round things to put on it."""
    generator = random.Random(1)
    rows = [bytearray() for _ in range(ACROSS * TILE)]
    for tile in range(ACROSS * ACROSS):
        base = random.Random(tile // ACROSS).choices(range(32, 160), k=3)
        shades = [bytes([channel + 20 * step for channel in base] + [255]) for step in range(4)]
        for y in range(TILE):
            for x, shade in enumerate(generator.choices(shades, (10, 4, 2, 1), k=TILE)):
                inside = (2 * x + 1 - TILE) ** 2 + (2 * y + 1 - TILE) ** 2 < 0.8 * TILE ** 2
                drawn = inside or tile < GROUND_TILES
                rows[tile // ACROSS * TILE + y] += shade if drawn else bytes(4)
    write_png(path, ACROSS * TILE, rows)


def layer_rows(columns, rows, first, fill):
    """Yields rows of cells in regions of 24x24, each with its own row of the sheet."""
    generator = random.Random(first)
    weights = [fill / (1 + variant) for variant in range(ACROSS)]
    weights.append(sum(weights) * (1 - fill) / fill)
    for y in range(rows):
        if y % 24 == 0:
            regions = [generator.randrange(0, GROUND_TILES, ACROSS) for _ in range(0, columns, 24)]
        variants = generator.choices(range(ACROSS + 1), weights, k=columns)
        yield [first + regions[x // 24] + variant if variant < ACROSS else 0
               for x, variant in enumerate(variants)]


def encode(rows, encoding):
    if encoding == "csv":
        return '<data encoding="csv">\n' + ",\n".join(",".join(map(str, row)) for row in rows)
    packed = zlib.compress(b"".join(struct.pack(f"<{len(row)}I", *row) for row in rows), 1)
    return '<data encoding="base64" compression="zlib">' + base64.b64encode(packed).decode()


def write_map(folder, columns, rows, encoding="csv"):
    """Writes a Tiled map of two layers, and returns its path."""
    path, size = folder / "map.tmx", f'width="{columns}" height="{rows}"'
    tile = f'tilewidth="{TILE}" tileheight="{TILE}"'
    with path.open("w") as out:
        out.write(f'<map version="1.8" orientation="orthogonal" {size} {tile}>\n'
                  f'<tileset firstgid="1" name="sheet" {tile}><image source="sheet.png" '
                  f'width="{ACROSS * TILE}" height="{ACROSS * TILE}"/></tileset>\n')
        for first, fill in (1, 1), (1 + GROUND_TILES, 0.2):
            cells = encode(layer_rows(columns, rows, first, fill), encoding)
            out.write(f'<layer name="{first}" {size}>{cells}</data></layer>\n')
        out.write("</map>\n")
    return path


def write_drawing(path, width, height, seed):
    """A floor plan: rooms of every size with thin walls, a slanting door and a scribbled label."""
    generator = random.Random(seed)
    pixels = bytearray(b"\xff") * (width * height)

    def line(x, y, stride, length):
        start = y * width + x
        pixels[start : start + stride * length : stride] = bytes(length)

    def room(x, y, across, down):
        if max(across, down) > generator.randrange(250, 900):
            cut = int(max(across, down) * generator.uniform(0.3, 0.7))
            halves = ([(x, y, cut, down), (x + cut, y, across - cut, down)] if across > down
                      else [(x, y, across, cut), (x, y + cut, across, down - cut)])
            for half in halves:
                room(*half)
            return
        for offset in range(3):
            line(x, y + offset, 1, across)
            line(x + offset, y, width, down)
        line(x + across // 4, y, width + 1, min(across, down) // 4)
        for _ in range(40):
            line(x + across // 2 + generator.randrange(across // 3),
                 y + down // 2 + generator.randrange(12), generator.choice((1, width)), 6)

    room(0, 0, width, height)
    write_png(path, width, [pixels[y * width : (y + 1) * width] for y in range(height)])


def finding(label, unit, measured, goal, against=0):
    return {"label": label, "unit": unit, "measured": measured, "against": against, "goal": goal}


def open_file(path, repeats=3):
    """Returns the milliseconds to load a file, and the peak memory in megabytes."""
    command = [TESELO, "bench", path, "--json", "--size=64x64", "--buffers=1", "--frames=1"]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(repeats)]
    return (median(run["load_ms"] for run in runs),
            median(run["peak_memory_bytes"] for run in runs) / MEGABYTE)


def manifest(folder):
    """opening a manifest of 32,000 worlds of 100 maps"""
    path = folder / "worlds.teselo"
    path.write_text(f"[tileset ground]\nimage = sheet.png\ntile = {TILE}x{TILE}\n" + "".join(
        f"[world w{n}]\nformat = triad\nmaps = w{n}/{{n}}.map\ngrid = 10x10\nground = ground\n"
        for n in range(32000)))
    (folder / "w0").mkdir()
    for number in range(100):
        (folder / "w0" / f"{number}.map").write_text("000" * 30 * 60)
    ms, megabytes = open_file(path)
    yield finding("32,000 worlds: time to open", "ms", ms, 1000)
    yield finding("32,000 worlds: peak memory", "MB", megabytes, 64)


def load(folder):
    """load time from 1 to 10 million cells"""
    for encoding in "csv", "zlib":
        small, _ = open_file(write_map(folder, 1000, 500, encoding))
        large, _ = open_file(write_map(folder, 2500, 2000, encoding))
        yield finding(f"{encoding}: 10 million cells, against 1 million", "ms", large, 10.5, small)


def drawings(folder):
    """the memory that line drawings of 12,000x8,000 pixels need"""
    width, height = 12000, 8000
    layers = []
    for floor in range(3):
        write_drawing(folder / f"{floor}.png", width, height, floor)
        layers.append(f'<imagelayer offsetx="{floor * width}"><image source="{floor}.png"/>'
                      "</imagelayer>")

    def write_floors(count):
        (folder / "floors.tmx").write_text(
            f'<map version="1.8" orientation="orthogonal" width="{count}" height="1" '
            f'tilewidth="{width}" tileheight="{height}">{"".join(layers[:count])}</map>')
        return folder / "floors.tmx"

    yield finding("one drawing: peak memory to load", "MB", open_file(write_floors(1), 1)[1], 170)
    reload = subprocess.check_output([MEASURE, write_floors(3), "--scene=reload", "--buffers=2"])
    found, = json.loads(reload)["findings"]
    yield {**found, "label": "three drawings: peak memory to load, zoom and reload"}


def run_exporter(command, output):
    """Returns the milliseconds, the file's size and the peak memory, both in megabytes."""
    # A child of this process would start with our memory to its name; one of GNU time does not.
    memory = output.with_suffix(".kb")
    start = time.perf_counter()
    subprocess.run(["time", "-f", "%M", "-o", memory, *command, output], check=True,
                   env={**os.environ, "QT_QPA_PLATFORM": "offscreen",
                        "XDG_RUNTIME_DIR": str(output.parent)})
    return (1000 * (time.perf_counter() - start), output.stat().st_size / MEGABYTE,
            int(memory.read_text()) * 1024 / MEGABYTE)


def export(folder):
    """teselo render against tmxrasterizer, on a small map and a very large one"""
    if not shutil.which("tmxrasterizer") or not shutil.which("time"):
        raise Skipped("it needs tmxrasterizer and GNU time")
    for side, repeats in (40, 5), (300, 1):
        path = write_map(folder, side, side)
        commands = [TESELO, "render", path, "-o"], ["tmxrasterizer", "--no-smoothing", path]
        runs = [[run_exporter(command, folder / "out.png") for command in commands]
                for _ in range(repeats)]
        for index, (what, unit, goal) in enumerate(
                [("time", "ms", 0.5), ("file size", "MB", 1.25), ("peak memory", "MB", 1)]):
            ours, theirs = (median(run[who][index] for run in runs) for who in (0, 1))
            yield finding(f"{side * TILE} px square: {what}, against tmxrasterizer", unit, ours,
                          goal, theirs)


STUDIES = {study.__name__: study for study in (manifest, load, drawings, export)}


def run(study):
    with tempfile.TemporaryDirectory() as folder:
        write_sheet(Path(folder) / "sheet.png")
        try:
            return {"findings": list(study(Path(folder)))}
        except Skipped as reason:
            return {"skipped": str(reason)}
