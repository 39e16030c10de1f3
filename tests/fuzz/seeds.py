"""Small valid files of each format, which between them use most of what the readers know.

As a program, it writes them into the folder that it is given.
"""

import base64
import gzip
import json
import struct
import sys
import zlib
from pathlib import Path

CELLS = [1, 2, 3, 4, 0, 0x80000001, 0x40000002, 0x20000003, 4, 3, 2, 1]
PACKED = struct.pack("<12I", *CELLS)


def bmp(width, height, bits, pixels, compression=0, table=b"", header=40):
    info = struct.pack("<IiiHHII", header, width, height, 1, bits, compression, len(pixels))
    info = (info.ljust(40, b"\0") + table).ljust(header, b"\0")
    return b"BM" + struct.pack("<III", 14 + len(info + pixels), 0, 14 + len(info)) + info + pixels


def noise(count):
    return bytes(i * 37 % 251 for i in range(count))


def gridded_sheet():
    """Two rows of two 7x7 tiles, with markers."""

    def pixel(x, y):
        if x % 8 and y % 8:
            return (255, 0, 255) if x == y else (16 * x, 16 * y, 0)
        if x % 8 == y % 8:
            return (255, 0, 255)
        return (0, 0, 0) if 3 in (x % 8, y % 8) else (128, 128, 128)

    return bmp(16, -16, 24, b"".join(bytes(pixel(x, y)) for y in range(16) for x in range(16)))


def bitmaps():
    masks = struct.pack("<4I", 0xFF0000, 0xFF00, 0xFF, 0xFF000000)
    runs = b"\x08\x01\x00\x04\x01\x02\x03\x04\x00\x00\x00\x02\x01\x01\x04\x02\x00\x01"
    return [
        bmp(16, 16, 24, noise(768)),
        bmp(16, -16, 32, noise(1024), 3, masks, 108),
        bmp(16, 16, 16, noise(512), 3, struct.pack("<3I", 0xF800, 0x7E0, 0x1F)),
        bmp(16, 16, 1, noise(64), 0, noise(8)),
        bmp(16, 16, 4, noise(128), 0, noise(64)),
        bmp(16, 16, 8, runs, 1, noise(1024)),
        bmp(16, 16, 4, b"\x08\x12\x00\x04\x12\x34\x00\x00\x00\x01", 2, noise(64)),
    ]


TILESETS = """[tileset plain]
image = sheet.bmp
tile = 8x8
key = #ff00ff
[tileset grid]
image = grid.bmp
"""
MAPPY = TILESETS + "[world a]\nformat = mappy\nmaps = mappy.map\nground = plain\n"
TRIAD = f"""{TILESETS}[world a]
format = triad
maps = triad.map
cells = 3x2
cell = 8x8
ground = plain
structures = grid, plain
"""
EVERYTHING = f"""{TRIAD}layout = isometric
start = 0 1,1
walker = grid 0
walker-standing = 0, 1, 2, 3
walker-walking = 1
walker-speed = 90
background = #102030
backdrop = sheet.bmp
backdrop-parallax = 0.5,1
backdrop-repeat = xy
[world b]
format = tiled
maps = part{{n}}.tmx
grid = 2x2
wrap = xy
[tile grid 1]
anchor = 3,3
footprint = 2x1
blocked = yes
frames = 1, 2
durations = 100, 50
[portal p]
from = a 0 0,0
to = b 0 1,1
"""
GRID = "[world b]\nformat = tiled\nmaps = part{n}.tmx\ngrid = 2x2\nwrap = xy\n"

SETTINGS = """[screen]
rotate = 90
background = #203040
threads = 1
mode = 640x480@60
[content]
budget = 8
[input]
quit = yes
calibration = 1 0 0 0 1 0
dead-zone = 0.2
[home]
world = a
at = 8,8
zoom = 2
language = fr
[zoom]
min = 0.5
max = 4
[idle]
reset = 30
stay = 5
blank = 60
[card]
side = left
margin = 4
size = 12
color = #ffffff
[minimap]
corner = topright
size = 32
margin = 2,2
[report]
taps = yes
"""

TSX = """<tileset name="t" tilewidth="8" tileheight="8" tilecount="4" columns="2" margin="0"
 spacing="0"><tileoffset x="1" y="-1"/><image source="sheet.bmp" trans="ff00ff"/>
<tile id="1"><animation><frame tileid="0" duration="100"/><frame tileid="2" duration="50"/>
</animation><objectgroup><object id="1" x="1" y="1" width="4" height="4"/></objectgroup></tile>
</tileset>"""
OBJECTS = """<group name="g" opacity="0.8" offsetx="2" parallaxx="0.5" tintcolor="#80ff80">
<imagelayer repeatx="1" offsety="3" mode="multiply"><image source="grid.bmp"/></imagelayer>
<objectgroup draworder="index"><object id="1" gid="2" x="9" y="20" width="12" height="9"
 rotation="30"/><object id="2" x="4" y="4" width="20" height="10"><ellipse/><properties>
<property name="teselo.fill" type="color" value="#80ff0000"/>
<property name="teselo.stroke" type="color" value="#ff00ff00"/>
<property name="teselo.stroke-width" type="float" value="2"/></properties></object>
<object id="3" x="1" y="1"><polygon points="0,0 9,2 4,12"/><properties>
<property name="teselo.fill" type="color" value="#ff0000ff"/>
<property name="c" type="class" propertytype="k"><properties>
<property name="n" type="int" value="3"/></properties></property></properties></object>
<object id="4" template="thing.tx" x="5" y="15"/>
<object id="5" width="30" height="9"><text wrap="1" pixelsize="8">a</text></object>
</objectgroup></group>"""
TEMPLATE = """<template><tileset firstgid="1" source="tiles.tsx"/>
<object gid="1" width="8" height="8"/></template>"""
CSV = ",".join(map(str, CELLS))


def encoded(compress):
    return base64.b64encode(compress(PACKED)).decode()


def tmx(attributes='orientation="orthogonal"', data=f'encoding="csv">{CSV}', more=""):
    tileset = TSX.replace("<tileset", '<tileset firstgid="1"')
    return f"""<map {attributes} width="4" height="3" tilewidth="8" tileheight="8">{tileset}
<layer name="l" width="4" height="3"><data {data}</data></layer>{more}</map>"""


def xml_maps():
    packed = 'encoding="base64" compression="{}">{}'
    return [
        tmx('orientation="orthogonal" renderorder="left-up"', more=OBJECTS),
        tmx('orientation="isometric"', packed.format("zlib", encoded(zlib.compress)), OBJECTS),
        tmx(
            'orientation="hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="even"',
            packed.format("gzip", encoded(lambda data: gzip.compress(data, mtime=0))),
        ),
        tmx(
            'orientation="staggered" infinite="1" staggeraxis="y" staggerindex="odd"',
            f'encoding="csv"><chunk x="-4" y="0" width="4" height="3">{CSV}</chunk>',
        ),
        tmx('orientation="oblique" skewx="2" skewy="1"', ">" + '<tile gid="1"/>' * 12),
    ]


def json_maps():
    size = {"width": 4, "height": 3}
    tile = {"tilewidth": 8, "tileheight": 8}
    frames = [{"id": 1, "animation": [{"tileid": 0, "duration": 100}]}]
    tilesets = [
        {"firstgid": 1, "image": "sheet.bmp", "tilecount": 4, "tiles": frames, **tile},
        {"firstgid": 5, "source": "tiles.tsx"},
    ]
    fill = [{"name": "teselo.fill", "type": "color", "value": "#ff0000ff"}]
    points = [{"x": 0, "y": 0}, {"x": 9, "y": 2}, {"x": 4, "y": 12}]
    objects = [
        {"id": 1, "gid": 2, "x": 9, "y": 20, "width": 12, "height": 9, "rotation": 30},
        {"id": 2, "x": 1, "y": 1, "polygon": points, "properties": fill},
        {"id": 3, "template": "thing.tx", "x": 5, "y": 15},
    ]
    layers = [
        {"type": "objectgroup", "objects": objects},
        {"type": "imagelayer", "image": "grid.bmp", "repeatx": True},
    ]
    group = {"type": "group", "opacity": 0.8, "offsetx": 2, "parallaxy": 0.5, "layers": layers}

    def document(orientation, cells, **more):
        layer = {"type": "tilelayer", **size, **cells}
        parts = {"tilesets": tilesets, "layers": [layer, group], **size, **tile, **more}
        return json.dumps({"type": "map", "orientation": orientation, **parts})

    packed = {"encoding": "base64", "compression": "zlib", "data": encoded(zlib.compress)}
    chunks = {"chunks": [{"x": -4, "y": 0, "data": CELLS, **size}]}
    return [
        document("orthogonal", {"data": CELLS}),
        document("isometric", packed),
        document("orthogonal", chunks, infinite=True),
    ]


# For each target: the file that its input replaces, the file that is opened, and its seeds.
TARGETS = {
    "bmp": ("sheet.bmp", "mappy.teselo", bitmaps()),
    "gridded": ("grid.bmp", "triad.teselo", [gridded_sheet()]),
    "mappy": ("mappy.map", "mappy.teselo", [struct.pack("<8I", 3, 2, 1, 2, 0, 4, 3, 1)]),
    "triad": ("triad.map", "triad.teselo", ["000 111 220\r\n330051100\n"]),
    "manifest": ("all.teselo", "all.teselo", [EVERYTHING, MAPPY, GRID]),
    "settings": ("kiosk.ini", "triad.teselo", [SETTINGS]),
    "xml": ("map.tmx", "map.tmx", xml_maps()),
    "json": ("map.tmj", "map.tmj", json_maps()),
}

FILES = {
    "mappy.teselo": MAPPY,
    "triad.teselo": TRIAD,
    "tiles.tsx": TSX,
    "thing.tx": TEMPLATE,
    "part0.tmx": tmx(),
    "part3.tmx": tmx(more=OBJECTS),
    **{name: seeds[0] for name, _, seeds in TARGETS.values()},
}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def write_files(folder):
    for name, content in FILES.items():
        write(folder / name, content)


if __name__ == "__main__":
    write_files(Path(sys.argv[1]))
