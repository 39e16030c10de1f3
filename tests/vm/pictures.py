"""Pictures to compare, the maps that give them, and waiting for them to appear."""

import os
import random
import re
import subprocess
import time
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

TESELO = os.environ["TESELO"]
BUILD = Path(TESELO).parent
PATIENCE = 60  # Seconds; only a failure takes that long.
TILE = 40


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    rgb: bytes = field(repr=False)

    @classmethod
    def from_ppm(cls, data):
        """Some versions of QEMU pad the rows."""
        header = re.match(rb"P6\s(\d+) (\d+)\s255\s", data)
        width, height = map(int, header.groups())
        pitch = (len(data) - header.end()) // height
        starts = range(header.end(), len(data), pitch)
        return cls(width, height, b"".join(data[at : at + 3 * width] for at in starts))

    @classmethod
    def decode(cls, data, kind):
        command = ["convert", f"{kind}:-", "-strip", "-depth", "8", "ppm:-"]
        return cls.from_ppm(subprocess.check_output(command, input=data))

    def save(self, path):
        size = f"{self.width}x{self.height}"
        subprocess.run(
            ["convert", "-size", size, "-depth", "8", "rgb:-", path], input=self.rgb, check=True
        )

    def row(self, y):
        return self.rgb[3 * self.width * y : 3 * self.width * (y + 1)]

    def difference(self, other):
        """The left, top, width and height of what differs from a picture of this size, or None."""
        rows = [y for y in range(self.height) if self.row(y) != other.row(y)]
        if not rows:
            return None
        bits = 0
        for y in rows:
            bits |= int.from_bytes(self.row(y), "little") ^ int.from_bytes(other.row(y), "little")
        left, right = ((bits & -bits).bit_length() - 1) // 24, (bits.bit_length() - 1) // 24
        return left, rows[0], right + 1 - left, rows[-1] + 1 - rows[0]

    def to_rgb565(self):
        """Clears the bits that the format lacks."""
        mask = int.from_bytes(b"\xf8\xfc\xf8" * (self.width * self.height), "big")
        rgb = (int.from_bytes(self.rgb, "big") & mask).to_bytes(len(self.rgb), "big")
        return Picture(self.width, self.height, rgb)


@lru_cache
def render(folder, *words):
    """What 'teselo render' draws in a folder."""
    command = [TESELO, "render", "-o", "/dev/stdout", *words]
    return Picture.decode(subprocess.check_output(command, cwd=folder), "png")


def eventually(observe, accept=bool):
    """Gives the first observation that is accepted, or the last once patience has run out."""
    deadline = time.monotonic() + PATIENCE
    while not accept(value := observe()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return value


def write_maps(folder):
    """still.tmx is 800x600 pixels of noise. blink.tmx adds a tile that changes every 300 ms."""
    chance = random.Random(1)
    Picture(8 * TILE, TILE, chance.randbytes(8 * TILE * TILE * 3)).save(folder / "noise.png")
    cells = [chance.randint(1, 7) for _ in range(20 * 15)]
    for name, cell in (("still", 1), ("blink", 8)):
        cells[65] = cell
        (folder / f"{name}.tmx").write_text(
            f"""<map orientation="orthogonal" width="20" height="15" tilewidth="{TILE}"
                 tileheight="{TILE}">
              <tileset firstgid="1" name="noise" tilewidth="{TILE}" tileheight="{TILE}">
                <image source="noise.png"/>
                <tile id="7"><animation>
                  <frame tileid="1" duration="300"/><frame tileid="2" duration="300"/>
                </animation></tile>
              </tileset>
              <layer name="ground" width="20" height="15">
                <data encoding="csv">{",".join(map(str, cells))}</data>
              </layer>
            </map>"""
        )
