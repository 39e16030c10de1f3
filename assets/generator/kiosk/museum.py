"""The fictional museum: its rooms, its doors and its words, in English and French."""

from typing import NamedTuple

from .shapes import Shape, box, disc

WIDTH, HEIGHT, CELL = 1080, 1170, 30
INK, LAWN, WHITE, ROUTE, HERE = "#1d3144", "#e3edd8", "#ffffff", "#1668dc", "#dc2f3c"

NAME = "Larkwater Museum", "Musée de Larkwater"
FLOORS = {"ground": ("Ground floor", "Rez-de-chaussée"), "upper": ("Upper floor", "Étage")}

AISLE = 540  # the x along which routes cross the hall
STAIRS = box(None, 690, 600, 330, 150)
STAIRS_DOOR = 690, 675
KIOSKS = {"main": (AISLE, 945), "east": (870, 795)}
ROTUNDA = disc(None, AISLE, 240, 195)


class Room(NamedTuple):
    name: str
    floor: str
    shape: Shape
    door: tuple
    color: str
    title: tuple
    text: tuple

    @property
    def icon(self):
        return self.name.removeprefix("upper-")


def _west(top, height):
    return box(None, 60, top, 330, height), (390, top + height // 2)


def _east(top, height):
    return box(None, 690, top, 330, height), (690, top + height // 2)


_TOILETS = ("#5f7385", ("Toilets", "Toilettes"),
            ("Step-free, with a baby-changing table.", "Accès de plain-pied et table à langer."))

ROOMS = {room.name: room for room in (
    Room("sea-life", "ground", *_west(330, 330), "#1689a8", ("Sea life", "Vie marine"),
         ("Walk through a kelp forest and meet the fish of the bay. Feeding is at 11:00 and 15:00.",
          "Traversez une forêt d’algues parmi les poissons de la baie. Repas à 11 h et à 15 h.")),
    Room("glasshouse", "ground", ROTUNDA, (AISLE, 435), "#35905a", ("Glasshouse", "Serre"),
         ("Palms, ferns and orchids, kept at 26 °C all year round.",
          "Palmiers, fougères et orchidées, à 26 °C toute l’année.")),
    Room("cafe", "ground", *_east(330, 270), "#cf6f24", ("Café", "Café"),
         ("Coffee, cakes and light lunches. Open from 9:30 to 17:00.",
          "Café, gâteaux et repas légers. Ouvert de 9 h 30 à 17 h.")),
    Room("toilets", "ground", *_west(660, 180), *_TOILETS),
    Room("shop", "ground", *_west(840, 210), "#c2527c", ("Shop", "Boutique"),
         ("Books, prints and toys. Open until the museum closes.",
          "Livres, affiches et jouets. Ouverte jusqu’à la fermeture du musée.")),
    Room("tickets", "ground", *_east(840, 210), "#a68416", ("Tickets", "Billetterie"),
         ("Tickets, lockers and audio guides. Children enter free.",
          "Billets, casiers et audioguides. Entrée gratuite pour les enfants.")),
    Room("planetarium", "upper", ROTUNDA, (AISLE, 435), "#5a4fb5", ("Planetarium", "Planétarium"),
         ("Tonight’s sky, under the dome. A show of 25 minutes begins every hour.",
          "Le ciel de ce soir, sous la coupole. Une séance de 25 minutes toutes les heures.")),
    Room("ships", "upper", *_west(330, 330), "#2f74b5", ("Ships", "Navires"),
         ("Three centuries of the harbour in sixty models, and a wheelhouse to steer from.",
          "Trois siècles du port en soixante maquettes, et une timonerie où tenir la barre.")),
    Room("minerals", "upper", *_west(840, 210), "#9a4fb0", ("Minerals", "Minéraux"),
         ("Crystals from the cliffs, some of which glow in the dark.",
          "Les cristaux des falaises, dont certains brillent dans le noir.")),
    Room("library", "upper", *_east(330, 270), "#b5523f", ("Library", "Bibliothèque"),
         ("Charts, logbooks and a quiet place to read.",
          "Cartes marines, journaux de bord et un coin calme pour lire.")),
    Room("upper-toilets", "upper", *_west(660, 180), *_TOILETS),
    Room("workshop", "upper", *_east(750, 300), "#2b8f83", ("Workshop", "Atelier"),
         ("Build a boat and float it. For families, at weekends.",
          "Construisez un bateau et mettez-le à l’eau. En famille, le week-end.")),
)}

DIRECTORY = ("sea-life", "glasshouse", "cafe", "toilets",
             "planetarium", "ships", "minerals", "library")


def route_to(room, floor):
    """What a hotspot needs to show a room's route, and the whole of a floor."""
    return {"hide": "route-*", "show": f"route-{room.name}", "go": f"{floor}-plan"}
