"""Running the program, and the small maps and pictures that its tests use."""

import os
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

TESELO = os.environ["TESELO"]


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def encode_png(rows):
    """Rows are lists of (red, green, blue)."""
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 2, 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + b"".join(map(bytes, row)) for row in rows))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", data) + chunk(b"IEND", b"")


def decode_png(png):
    """Reads the one kind that the program writes: RGB, each row relative to the one above."""
    width, _, depth, kind = struct.unpack_from(">IIBB", png, 16)
    assert (depth, kind) == (8, 2) and png.endswith(chunk(b"IEND", b""))
    packed, at = b"", 8
    while at < len(png):
        size, name = struct.unpack_from(">I4s", png, at)
        packed += png[at + 8 : at + 8 + size] if name == b"IDAT" else b""
        at += size + 12
    data, rows, row = zlib.decompress(packed), [], [0] * (3 * width)
    for at in range(0, len(data), 1 + 3 * width):
        assert data[at] == 2
        row = [(a + b) % 256 for a, b in zip(row, data[at + 1 : at + 1 + 3 * width])]
        rows.append(list(zip(row[0::3], row[1::3], row[2::3])))
    return rows


class ProgramTest(unittest.TestCase):
    """Each test has an empty folder, in which the program runs."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_teselo(self, *words, **more):
        more = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **more}
        return subprocess.run([TESELO, *words], cwd=self.folder, check=False, timeout=120, **more)

    def succeed(self, *words, **more):
        result = self.run_teselo(*words, **more)
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        return result.stdout

    def refuse(self, status, cause, *words, **more):
        """The program must say one line with the cause, and leave every file as it was."""
        before = self.files()
        result = self.run_teselo(*words, **more)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertFalse(result.stdout)
        self.assertRegex(result.stderr.decode(), r"\Ateselo: [^\x00-\x1f]+\n\Z")
        self.assertIn(cause, result.stderr.decode())
        self.assertEqual(self.files(), before)

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}
