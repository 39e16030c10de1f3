#!/usr/bin/env python3
"""Boots what 'make initramfs' packs, which must show its map with nobody at the keys."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True

from machine import Machine
from pictures import BUILD, eventually, render

SOURCE = Path(os.environ["TESELO_SOURCE"])
CONTENT = SOURCE / "assets/tiled"
WORDS = "village.tmx --time 0"

with tempfile.TemporaryDirectory() as name:
    machine = Machine("bochs", Path(name))
    image = Path(name, "initramfs")
    subprocess.run(
        [SOURCE / "src/package/initramfs.sh", image, BUILD / "teselo-x86_64"]
        + [shutil.which("busybox"), CONTENT.parent, f"{CONTENT.name}/{WORDS}"]
        + [next(machine.kernel.glob("lib/modules/*")), "bochs evdev"],
        check=True,
    )
    expected = render(CONTENT, "--size", "640x480", *WORDS.split())
    with machine.power_on(image):
        if eventually(machine.screen, lambda screen: screen == expected) != expected:
            sys.exit(f"the screen does not show the map:\n{machine.kernel_log()}")
    print(f"An initramfs of {image.stat().st_size} bytes boots into its map.")
