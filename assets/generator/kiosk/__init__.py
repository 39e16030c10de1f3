"""The wayfinding kiosk: two Tiled maps, their pictures, the manifest and the settings."""

from . import buttons, pictures, plan
from .museum import FLOORS, INK
from .tmx import Map

SHARED = f"""\
; What all of the museum's kiosks share. By itself, it suits an 800x480 screen at the main entrance.

[screen]
inset = 0,64,0,170

[home]
place = ground-plan
zoom = fit
language = en
marker = main-entrance

[zoom]
min = fit
max = 3

[idle]
reset = 60
tour = sea-life, glasshouse, cafe, planetarium, ships, minerals
stay = 8

[card]
font = DejaVu Sans
size = 14
color = {INK}

[minimap]
corner = bottomright
margin = 74,10
"""

EAST = """\
; One kiosk's own settings, to follow kiosk.ini: a 1080x1920 screen at the east entrance.

[screen]
inset = 150,0,360,0

[home]
place = east-entrance
marker = east-entrance
; Its own routes, and the buttons for its screen.
hide = from-main, wide
show = from-east, tall

[card]
size = 32
margin = 140

[minimap]
corner = topright
size = 22
margin = 24,174
"""


def files():
    yield from pictures.files()
    for floor in FLOORS:
        tmx = Map()
        plan.draw(tmx, floor)
        buttons.draw(tmx, floor)
        yield f"{floor}.tmx", tmx.finish()
    worlds = (f"[world {floor}]\nformat = tiled\nmaps = {floor}.tmx\n" for floor in FLOORS)
    yield "kiosk.teselo", "\n".join(worlds).encode()
    yield "kiosk.ini", SHARED.encode()
    yield "east.ini", EAST.encode()
