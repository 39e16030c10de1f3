"""The pictures on the cards."""

from ..noise import chance
from .shapes import arc, box, disc, line, picture, polygon

WIDTH, HEIGHT = 360, 240


def _wash(top, bottom, bands=40):
    for n in range(bands):
        ends = zip(bytes.fromhex(top[1:]), bytes.fromhex(bottom[1:]))
        color = bytes(a + (b - a) * n // bands for a, b in ends)
        yield box("#" + color.hex(), 0, n * HEIGHT / bands, WIDTH, HEIGHT / bands)


def _specks(color, count, size):
    for n in range(count):
        yield disc(color, WIDTH * chance(n, 0, 1), HEIGHT * chance(n, 1, 2),
                   size * (0.4 + chance(n, 2, 3)))


def _fish(color, x, y, scale):
    parts = (polygon(color, -14, 0, -34, -13, -29, 0, -34, 13),
             polygon(color, -9, -9, -6, -19, 9, -9), disc(color, 0, 0, 22, 13),
             line("#fff6e6", 4, *arc(-8, 0, 10, 14, -48, 48, 4)), disc("#12304a", 13, -3, 2.2))
    return (part.placed(x, y, scale) for part in parts)


def _sea_life():
    yield from _wash("#4cc3d9", "#14508c")
    yield from _specks("#8fd8ea", 14, 3)
    yield from (disc("#d9bd85", 70, 255, 170, 42), disc("#ecd5a0", 290, 262, 190, 46))
    for x, height in ((26, 6), (48, 4), (300, 4), (322, 7), (342, 5)):
        stem = (n for step in range(height) for n in (x + step % 2 * 8, 228 - step * 19))
        yield line("#2fae86" if height > 4 else "#6fd39c", 9, *stem)
    yield from _fish("#ff8a4c", 185, 112, 2.3)
    for x, y in ((88, 46), (60, 78), (286, 52), (112, 178), (256, 180)):
        yield from _fish("#ffd257", x, y, 0.7)


def _glasshouse():
    yield from _wash("#bfe6f2", "#f6f7dc")
    yield disc("#ffe08a", 308, 46, 24)
    yield polygon("#e6f7f1", *arc(180, 206, 140, 176, 180, 360))
    for rx in (140, 96, 40):
        yield line("#9cc7c0", 5 if rx == 140 else 2, *arc(180, 206, rx, 176, 180, 360))
    for x, y, reach, green in ((112, 150, 34, "#63b86b"), (252, 144, 36, "#63b86b"),
                               (180, 96, 54, "#2e8b57")):
        yield line("#94683f", 7, x + 4, 206, x, y)
        for side in (-1, 1):
            for dx, dy in ((1, 0.45), (1, -0.2), (0.5, -0.7)):
                yield polygon(green, x, y, x + side * reach * dx * 0.5, y + reach * (dy / 2 - 0.3),
                              x + side * reach * dx, y + reach * dy, x + side * reach * 0.3, y + 4)
    yield box("#4c9f5c", 0, 204, WIDTH, 36)
    for n in range(13):
        yield disc("#3b8a50", n * 30, 208, 20, 14)
        yield disc("#ff8fa3" if n % 2 else "#ffd257", n * 30 + 4, 203 + n % 3 * 4, 4)


def _cafe():
    yield from _wash("#fbe3c4", "#f3bd8b")
    yield from (box("#9a5b3c", 0, 184, WIDTH, 56), disc("#f1e9df", 122, 196, 88, 15),
                line("#ffffff", 11, *arc(178, 140, 26, 22, -100, 110, 10)),
                polygon("#ffffff", *arc(120, 112, 62, 84, 0, 180)),
                disc("#ffffff", 120, 112, 62, 14), disc("#6b3a22", 120, 112, 54, 9),
                disc("#f1e9df", 284, 204, 62, 11))
    for x in (98, 120, 142):
        yield line("#fffaf2", 5, *arc(x, 74, 6, 11, 90, 270, 6), *arc(x, 52, 6, 11, 80, -90, 6))
    for n, color in enumerate(("#d9566b", "#f7d48b", "#fffaf2", "#f7d48b")):
        yield box(color, 244, 150 + 13 * n, 82, 14, 3)
    yield disc("#b3263e", 285, 142, 10)


def _planetarium():
    yield from _wash("#141a46", "#4a3588")
    yield from _specks("#f4f0ff", 70, 1.3)
    yield from (line("#d9c7f5", 9, *arc(180, 124, 122, 26, 180, 360)),
                disc("#e8954f", 180, 120, 68), disc("#f9bf74", 174, 114, 59),
                line("#d9c7f5", 9, *arc(180, 124, 122, 26, 0, 180)),
                disc("#7cc7e8", 306, 48, 16), disc("#e8788a", 52, 194, 10))


def _ships():
    yield from _wash("#9fd4ee", "#ffe9c9")
    yield disc("#ffc864", 66, 160, 34)
    for x, y in ((62, 52), (306, 74)):
        yield from (box("#ffffff", x - 36, y, 72, 16, 8), disc("#ffffff", x - 4, y, 17, 14))
    yield from (box("#3d8fc4", 0, 172, WIDTH, 68), line("#5b3a29", 5, 196, 22, 196, 170),
                polygon("#ffffff", 190, 32, 190, 154, 112, 154),
                polygon("#fff6e6", 202, 40, *arc(202, 154, 72, 114, -80, 0, 8), 202, 154),
                polygon("#d8483e", 198, 18, 226, 25, 198, 32),
                polygon("#8a3b2e", 98, 162, 296, 162, 266, 202, 122, 202),
                line("#ffd9a0", 3, 110, 172, 283, 172))
    for y, blue in ((192, "#2b77ad"), (214, "#1f6094")):
        crests = (n for x in range(y % 40 - 40, WIDTH + 40, 40)
                  for n in arc(x, y, 20, 8, 180, 0, 6))
        yield polygon(blue, *crests, WIDTH + 60, HEIGHT, -60, HEIGHT)


def _minerals():
    yield from _wash("#2b2140", "#62406e")
    yield from _specks("#e9c9f5", 16, 1.6)
    violet, teal = ("#e2b8f7", "#b677dd"), ("#a6f0e4", "#4cc2b8")
    for x, lean, height, half, (light, dark) in (
            (112, -52, 84, 17, teal), (250, 50, 96, 18, teal), (152, -36, 134, 23, violet),
            (212, 34, 142, 23, violet), (182, 0, 186, 29, violet)):
        tip, shoulder = (x + lean, 216 - height), 216 - height * 0.78
        for side, color in ((-half, light), (half, dark)):
            yield polygon(color, x, 226, *tip, x + lean * 0.78 + side,
                          shoulder + side * lean / height, x + side * 0.7, 226)
    yield disc("#221a33", 180, 250, 170, 42)


def _library():
    yield box("#4d3226", 0, 0, WIDTH, HEIGHT)
    spines = ("#d9604c", "#f0b756", "#4f9d8a", "#4a7fb5", "#f3e6cf", "#9b6bb0")
    for shelf in range(3):
        x, foot = 8, 72 + 80 * shelf
        while x < WIDTH - 20:
            width, height = 13 + 12 * chance(x, shelf, 1), 44 + 20 * chance(x, shelf, 2)
            yield box(spines[int(6 * chance(x, shelf, 3))], x, foot - height, width, height + 2, 2)
            yield box("#fff6e6", x + 3, foot - height + 9, width - 6, 3)
            x += int(width) + 3
        yield box("#b07d52", 0, foot, WIDTH, 8)


PAINTERS = {"sea-life": _sea_life, "glasshouse": _glasshouse, "cafe": _cafe, "ships": _ships,
            "planetarium": _planetarium, "minerals": _minerals, "library": _library}


def files():
    for name, paint in PAINTERS.items():
        yield f"pictures/{name}.png", picture(paint(), WIDTH, HEIGHT)
