"""Pictograms, within 24 pixels of their middles."""

from .shapes import arc, box, disc, line, polygon


def icon(name, x, y, scale, ink, paper):
    shapes = {
        "sea-life": [disc(ink, 5, 0, 17, 11), polygon(ink, -6, 0, -22, -11, -22, 11),
                     disc(paper, 13, -2, 2.5)],
        "glasshouse": [polygon(ink, *arc(16, 12, 30, 30, 180, 270, 6),
                               *arc(-14, -18, 30, 30, 0, 90, 6)),
                       line(paper, 2.5, -11, 9, 6, -8), line(ink, 3.5, -18, 16, -13, 11)],
        "cafe": [line(ink, 3.5, *arc(11, -4, 9, 7, -90, 100, 6)),
                 polygon(ink, -17, -14, 12, -14, *arc(-2.5, -2, 14.5, 13, 0, 180, 8)),
                 line(ink, 3.5, -18, 16, 14, 16)],
        "shop": [line(ink, 3, *arc(0, -8, 8, 11, 180, 360, 8)),
                 polygon(ink, -14, -8, 14, -8, 17, 18, -17, 18)],
        "tickets": [box(ink, -20, -12, 40, 24, 3), disc(paper, -20, 0, 5), disc(paper, 20, 0, 5),
                    line(paper, 2, 7, -7, 7, 7)],
        "toilets": [disc(ink, -10, -15, 4.5), box(ink, -16, -9, 12, 17, 3), box(ink, -14, 4, 8, 15),
                    disc(ink, 10, -15, 4.5), polygon(ink, 7, -9, 13, -9, 19, 9, 1, 9),
                    box(ink, 7, 4, 6, 15)],
        "planetarium": [disc(ink, 0, 0, 14), line(paper, 6, -15, 7, 15, -7),
                        line(ink, 3, -21, 10, 21, -10)],
        "ships": [polygon(ink, 2, -21, 18, 6, 2, 6), polygon(ink, -2, -14, -2, 6, -16, 6),
                  polygon(ink, -20, 10, 20, 10, 13, 18, -13, 18)],
        "minerals": [polygon(ink, -11, -15, 11, -15, 20, -4, 0, 20, -20, -4),
                     line(paper, 1.5, -20, -4, 20, -4),
                     line(paper, 1.5, 0, 18, -7, -4, 0, -15, 7, -4, 0, 18)],
        "library": [polygon(ink, side * 2, -10, side * 19, -15, side * 19, 11, side * 2, 16)
                    for side in (-1, 1)],
        "workshop": [line(ink, 6, -14, 15, 6, -5), polygon(ink, -5, -13, 3, -21, 21, -3, 13, 5)],
        "stairs": [line(ink, 4.5, -19, 16, -9, 16, -9, 5, 1, 5, 1, -5, 11, -5, 11, -16, 20, -16)],
        "lift": [box(None, -15, -19, 30, 38, 4).outlined(ink, 3),
                 polygon(ink, 0, -13, 8, -3, -8, -3), polygon(ink, 0, 13, 8, 3, -8, 3)],
        "home": [polygon(ink, 0, -20, 22, 0, 15, 0, 15, 18, 5, 18, 5, 5, -5, 5, -5, 18, -15, 18,
                         -15, 0, -22, 0)],
    }[name]
    return [shape.placed(x, y, scale) for shape in shapes]


def badge(room, x, y, radius):
    """A room's pictogram on a disc of its colour."""
    return [disc(room.color, x, y, radius),
            *icon(room.icon, x, y, radius / 33, "#ffffff", room.color)]
