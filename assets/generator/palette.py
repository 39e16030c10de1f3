"""Colours, as (red, green, blue, alpha). Ramps run from cool shadow to warm light."""


def ramp(text):
    return [(*bytes.fromhex(word), 255) for word in text.split()]


def tone(colors, light):
    """The colour of a ramp for a light between 0 and 1."""
    return colors[max(0, min(len(colors) - 1, int(light * len(colors))))]


def mix(a, b, share):
    """Moves a towards b, keeping its alpha."""
    return (*(round(p + (q - p) * share) for p, q in zip(a[:3], b[:3])), a[3])


def faded(color, alpha):
    return (*color[:3], alpha)


INK, NIGHT, WHITE, MAGENTA = ramp("2b2233 1b2848 fffaf0 ff00ff")

GRASS = ramp("35704a 47894b 589b4c 68ab4f 78b854 8cc55c aad670")
WATER = ramp("245c94 2a6ea6 3282b6 3f9cc4 5ab8cf 93dade dcf6ee")
SAND = ramp("a98a5c c9ab74 e0c78c ecd9a0 f6eabc")
EARTH = ramp("4a3235 6b4639 8a5d42 ab7d52 c69c66 d6b077 e4c58e")
STONE = ramp("3b3b54 585a72 7a7c8f 9c9ca6 b9b6b4 d3cec2 ebe6d6")
WOOD = ramp("3d2830 5c3a33 80523a a57046 c4925a deb478")
PLASTER = ramp("a8907f cdb699 ead9b6 f8edd0")

OAK = ramp("173632 1f4f3a 2b6c40 408b47 64ad4e 9ccf66")
PINE = ramp("132c33 17423f 1e5a48 2b7653 489660 7cba74")
LIME = ramp("24452f 3c6c36 62963c 8cba46 b8d75c e2ee8c")
AMBER = ramp("4a2430 86382e bf5a2c e38a34 f4b84a fde07e")
BLOSSOM = ramp("5a2f52 94486f c96d92 ea98b0 f8c3cd ffe9e6")

CLAY = ramp("54262f 86362f b04a36 cf6640 e68a54 f5b074")
SLATE = ramp("232a4a 2f416c 3d5c8e 517cac 73a0c6 a4c8dc")
STRAW = ramp("5c3e2c 8c6234 b88a3e d9ae4e eecd6a fae89c")
MAGIC = ramp("3a2a78 5a48c0 6c84ee 70c8fa b0f2ff f4ffff")
PETALS = ramp("fffaf0 ffd95a f2665c b79af0")
