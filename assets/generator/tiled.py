"""The home village as a Tiled map."""

from . import valley
from .canvas import CELL, SCALE, area
from .images import png
from .markup import document, element
from .sheets import Sheet

WIDTH, HEIGHT = 60, 34
LEFT, TOP = valley.START[0] - WIDTH // 2, valley.START[1] - HEIGHT // 2


def _tileset(name, sheet, image, anchored):
    left, top, width, height = (n * SCALE for n in sheet.common_bounds())
    count = len(sheet.tiles)
    root = element("tileset", version="1.8", name=name, tilewidth=width, tileheight=height,
                   tilecount=count, columns=sheet.columns)
    if anchored:
        # Tiled stands a tile on the bottom left of its cell, not on an anchor.
        element("tileoffset", root, x=left + CELL * SCALE // 2, y=top + height - SCALE)
    element("image", root, source=image, width=width * sheet.columns,
            height=height * count // sheet.columns)
    for key, thing in sheet.things.items():
        if thing.frame_ms:
            animation = element("animation", element("tile", root, id=sheet.number[key]))
            for frame in sheet.frames[key]:
                element("frame", animation, tileid=frame, duration=thing.frame_ms)
    return document(root)


def _layer(root, name, gid_at):
    layer = element("layer", root, id=len(root.findall("layer")) + 1, name=name, width=WIDTH,
                    height=HEIGHT)
    rows = (",".join(str(gid_at(*cell)) for cell in area(LEFT, TOP + y, WIDTH, 1))
            for y in range(HEIGHT))
    element("data", layer, encoding="csv").text = "\n" + ",\n".join(rows) + "\n"


def files(demo):
    land = demo.valley
    used = {land.things[cell] for cell in area(LEFT, TOP, WIDTH, HEIGHT)} - {None}
    root = element("map", version="1.8", orientation="orthogonal", renderorder="right-down",
                   width=WIDTH, height=HEIGHT, tilewidth=CELL * SCALE, tileheight=CELL * SCALE)
    element("tileset", root, firstgid=1, source="ground.tsx")
    yield "ground.tsx", _tileset("ground", demo.ground, "../demo/ground.png", anchored=False)

    gids, first = {}, 1 + len(demo.ground.tiles)
    for name, structures in demo.structures.items():
        sheet = Sheet({key: thing for key, thing in structures.things.items() if key in used}, 4)
        element("tileset", root, firstgid=first, source=f"{name}.tsx")
        gids |= {key: first + number for key, number in sheet.number.items()}
        first += len(sheet.tiles)
        yield f"{name}.tsx", _tileset(name, sheet, f"{name}.png", anchored=True)
        yield f"{name}.png", png(sheet.plain())

    low = {key: gid for key, gid in gids.items() if not demo.catalogue[key].blocks}
    tall = {key: gid for key, gid in gids.items() if key not in low}
    _layer(root, "Ground", lambda x, y: 1 + demo.ground.number[land.ground_at(x, y)])
    _layer(root, "Plants", lambda x, y: low.get(land.things[x, y], 0))
    _layer(root, "Structures", lambda x, y: tall.get(land.things[x, y], 0))
    yield "village.tmx", document(root)
