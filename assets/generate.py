#!/usr/bin/env python3
"""Writes the art and maps of assets/ again, beside this script or into the folder given."""

import argparse
from pathlib import Path

from generator import kiosk, level, tiled
from generator.demo import Demo


def files():
    """Yields the path and content of every generated file."""
    demo = Demo()
    folders = {"demo": demo.files(), "level": level.files(demo.catalogue),
               "tiled": tiled.files(demo), "kiosk": kiosk.files()}
    makefile = "# Written by assets/generate.py.\n"
    for folder, contents in folders.items():
        makefile += f"\n{folder.upper()}_FILES ="
        for name, content in sorted(contents):
            makefile += f" \\\n\tassets/{folder}/{name}"
            yield f"{folder}/{name}", content
        makefile += "\n"
    yield "files.mk", makefile.encode()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parent)
    folder = parser.parse_args().folder
    for name, content in files():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


if __name__ == "__main__":
    main()
