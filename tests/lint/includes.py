#!/usr/bin/env python3
"""Each module includes only the headers of the modules that it may use."""

import os
import re
import sys
from pathlib import Path

# What each folder of src may use directly; what those may use comes with them.
USES = {
    "base": [],
    "blit": ["base"],
    "image": ["base"],
    "tileset": ["image", "blit"],
    "text": ["tileset"],
    "map": ["tileset"],
    "world": ["map"],
    "formats": ["world"],
    "scene": ["world", "text"],
    "render": ["scene"],
    "display": ["base"],
    "console": ["base"],
    "loop": ["render", "display", "console"],
    "kiosk": ["loop", "formats"],
    "cli": [],
}

# The public headers that are not named after their module.
OWNERS = {
    "object": "base",
    "sprite": "world",
    "load": "formats",
    "motion": "scene",
    "overlay": "scene",
    "input": "console",
    "teselo": "cli",
}

# Loaders hand back a scene, which they fill through its public calls.
EXCEPTIONS = {("formats", "teselo/text.h"), ("formats", "teselo/scene.h")}

SOURCE = Path(os.environ["TESELO_SOURCE"]).resolve()
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)', re.MULTILINE)


def reach(module):
    return {module}.union(*map(reach, USES[module]))


def module_of(path):
    top, folder = path.relative_to(SOURCE).parts[:2]
    return OWNERS.get(path.stem, path.stem) if top == "include" else folder


def is_allowed(path, name):
    folders = (path.parent, SOURCE / "src", SOURCE / "include")
    places = [(folder / name).resolve() for folder in folders]
    header = next((place for place in places if place.is_file()), None)
    if not header:
        return True
    user, used = module_of(path), module_of(header)
    public = SOURCE / "include" in header.parents
    if SOURCE / "include" in path.parents and not public:
        return False
    return used in reach(user) or (user == "cli" and public) or (user, name) in EXCEPTIONS


def main():
    paths = sorted([*SOURCE.glob("src/**/*.[ch]"), *SOURCE.glob("include/**/*.h")])
    faults = [
        f"{path.relative_to(SOURCE)}: may not include {name}"
        for path in paths
        for name in INCLUDE.findall(path.read_text(encoding="utf-8"))
        if not is_allowed(path, name)
    ]
    sys.exit("\n".join(faults) or (None if paths else f"no sources in {SOURCE}"))


main()
