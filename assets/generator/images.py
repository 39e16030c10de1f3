"""Writes pictures as PNG and BMP files, at their final scale."""

import struct
import zlib

from .canvas import SCALE

CLEAR = (0, 0, 0, 0)


def scaled_rows(canvas, left, top, width, height, background=CLEAR):
    """Part of a canvas as rows of colours."""
    rows = []
    for y in range(top, top + height):
        row = [canvas.get((x, y), background) for x in range(left, left + width)]
        rows += [[color for color in row for _ in range(SCALE)]] * SCALE
    return rows


def _chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def _indexed(rows):
    colors = sorted(set().union(*rows))
    index = {color: number for number, color in enumerate(colors)}
    return colors, [bytes(map(index.get, row)) for row in rows]


def _png(width, color_type, lines, palette=b""):
    return (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, len(lines), 8, color_type, 0, 0, 0))
        + palette
        + _chunk(b"IDAT", zlib.compress(b"".join(b"\0" + line for line in lines), 9))
        + _chunk(b"IEND", b"")
    )


def png(rows):
    """A PNG with a palette, so of at most 256 colours."""
    colors, lines = _indexed(rows)
    return _png(len(rows[0]), 3, lines,
                _chunk(b"PLTE", b"".join(bytes(color[:3]) for color in colors))
                + _chunk(b"tRNS", bytes(color[3] for color in colors)))


def rgb_png(lines):
    """A PNG from lines of three bytes a pixel."""
    return _png(len(lines[0]) // 3, 2, lines)


def bmp(rows):
    """An 8-bit BMP, as Mappy exports."""
    colors, lines = _indexed(rows)
    palette = b"".join(bytes((blue, green, red, 0)) for red, green, blue, _ in colors)
    pixels = b"".join(line + bytes(-len(line) % 4) for line in reversed(lines))
    info = struct.pack(
        "<IiiHHIIiiII", 40, len(rows[0]), len(rows), 1, 8, 0, len(pixels), 0, 0, len(colors), 0
    )
    start = 14 + len(info) + len(palette)
    return struct.pack("<2sIII", b"BM", start + len(pixels), 0, start) + info + palette + pixels
