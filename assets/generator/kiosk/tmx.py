"""A map of object layers. Keywords are teselo.* properties, and pairs are English and French."""

from itertools import count

from ..markup import document, element
from .museum import CELL, HEIGHT, LAWN, WIDTH

TYPES = {"fill": "color", "stroke": "color", "stroke-width": "float", "radius": "float",
         "picture": "file", "home": "bool", "marker": "bool"}


def _number(value):
    return f"{round(value, 2):g}"


def _add_properties(parent, properties, french=None):
    rows = [("text.fr", None, french)] if french else []
    for name, value in properties.items():
        kind = TYPES.get(name)
        if isinstance(value, tuple):
            rows += [(f"teselo.{name}", kind, value[0]), (f"teselo.{name}.fr", kind, value[1])]
        elif value:
            rows.append((f"teselo.{name}", kind, value))
    holder = element("properties", parent if rows else None)
    for name, kind, value in sorted(rows):
        if kind == "color":
            value = "#" + value[1:].rjust(8, "f")
        elif kind in ("float", "bool"):
            value = _number(value) if kind == "float" else "true"
        element("property", holder, name=name, **({"type": kind} if kind else {}), value=value)


class Layer:
    """The map, a group or an object layer."""

    def __init__(self, node, layer_ids, object_ids):
        self.node, self.layer_ids, self.object_ids = node, layer_ids, object_ids

    def _child(self, tag, name, hidden, properties, **attributes):
        node = element(tag, self.node, id=next(self.layer_ids), name=name, **attributes)
        if hidden:
            node.set("visible", "0")
        _add_properties(node, properties)
        return Layer(node, self.layer_ids, self.object_ids)

    def group(self, name, hidden=False):
        return self._child("group", name, hidden, {})

    def layer(self, name, hidden=False, **properties):
        return self._child("objectgroup", name, hidden, properties, draworder="index")

    def _object(self, shape, name, properties, french=None):
        (x, y), (right, bottom) = shape.points[0], shape.points[-1]
        place = {"x": x, "y": y}
        if shape.kind in ("rectangle", "ellipse"):
            place |= {"width": right - x, "height": bottom - y}
        named = {"name": name} if name else {}
        node = element("object", self.node, id=next(self.object_ids), **named,
                       **{key: _number(value) for key, value in place.items()})
        paint = {"fill": shape.fill, "stroke": shape.stroke, "stroke-width": shape.width,
                 "radius": shape.radius}
        _add_properties(node, paint | properties, french)
        return node

    def add(self, shape, name=None, **properties):
        node, (left, top) = self._object(shape, name, properties), shape.points[0]
        if shape.kind in ("polygon", "polyline"):
            points = (f"{_number(x - left)},{_number(y - top)}" for x, y in shape.points)
            element(shape.kind, node, points=" ".join(points))
        elif shape.kind != "rectangle":
            element(shape.kind, node)

    def draw(self, *shapes):
        for shape in shapes:
            self.add(shape)

    def write(self, shape, words, size, color, name=None, halign="center", bold=1, **properties):
        english, french = words
        node = self._object(shape, name, properties, french if french != english else None)
        element("text", node, fontfamily="DejaVu Sans", pixelsize=size, wrap=1, color=color,
                bold=bold, halign=halign, valign="center").text = english


class Map(Layer):
    def __init__(self):
        root = element("map", version="1.8", orientation="orthogonal", renderorder="right-down",
                       width=WIDTH // CELL, height=HEIGHT // CELL, tilewidth=CELL, tileheight=CELL,
                       infinite=0, backgroundcolor=LAWN)
        super().__init__(root, count(1), count(1))

    def finish(self):
        self.node.set("nextlayerid", str(next(self.layer_ids)))
        self.node.set("nextobjectid", str(next(self.object_ids)))
        return document(self.node)
