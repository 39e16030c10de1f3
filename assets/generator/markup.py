"""Writes XML as Tiled does."""

from xml.etree import ElementTree as xml


def element(tag, parent=None, **attributes):
    element = xml.Element(tag, {name: str(value) for name, value in attributes.items()})
    if parent is not None:
        parent.append(element)
    return element


def document(root):
    xml.indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml.tostring(root, "unicode")}\n'.encode()
