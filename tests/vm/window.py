#!/usr/bin/env python3
"""The desktop window, on a virtual X server."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.dont_write_bytecode = True

from harness import SKIPPED
from pictures import BUILD, PATIENCE, TESELO, Picture, eventually, render, write_maps


class Window(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        write_maps(cls.folder)
        command = "Xvfb -displayfd 1 -screen 0 800x700x24 -nolisten tcp -noreset"
        server = subprocess.Popen(command.split(), stdout=subprocess.PIPE, text=True)
        cls.addClassCleanup(server.communicate)
        cls.addClassCleanup(server.terminate)
        os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
        os.environ.pop("SDL_VIDEODRIVER", None)
        # SDL unloads libdbus, whose globals then look lost.
        (cls.folder / "leaks").write_text("leak:libdbus\n")
        os.environ["LSAN_OPTIONS"] = f"suppressions={cls.folder}/leaks"

    def xdotool(self, words):
        return subprocess.run(["xdotool", *words.split()], capture_output=True, text=True).stdout

    def view(self, words=""):
        command = [TESELO, "view", "still.tmx", "--mode", "640x480", *words.split()]
        self.process = subprocess.Popen(command, cwd=self.folder)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        self.window = eventually(lambda: self.xdotool("search --onlyvisible --name still")).strip()
        self.xdotool(f"windowfocus --sync {self.window}")

    def screen(self):
        command = f"import -silent -window {self.window} -strip -depth 8 ppm:-"
        return Picture.from_ppm(subprocess.check_output(command.split()))

    def assert_shows(self, words="", size="640x480"):
        expected = render(self.folder, "still.tmx", "--size", size, *words.split())
        self.assertEqual(eventually(self.screen, expected.__eq__), expected)

    def drag(self, x, y):
        self.xdotool(f"mousemove --window {self.window} 200 200 mousedown 1")
        self.xdotool(f"mousemove --window {self.window} {200 + x} {200 + y} mouseup 1")

    def test_pixels_keys_and_the_mouse(self):
        self.view()
        self.assert_shows()
        self.xdotool("keydown Right")
        self.assert_shows("--at 160,0")
        self.xdotool("keyup Right")
        self.drag(31, -17)
        self.assert_shows("--at 129,17")
        self.xdotool("key Escape")
        self.assertEqual(self.process.wait(PATIENCE), 0)

    def test_a_new_size_and_being_uncovered(self):
        self.view()
        self.assert_shows()
        self.xdotool(f"windowsize {self.window} 333 501")
        self.assert_shows(size="333x501")
        self.xdotool(f"windowunmap --sync {self.window} windowmap --sync {self.window}")
        self.assert_shows(size="333x501")
        self.process.terminate()
        self.assertEqual(self.process.wait(PATIENCE), 0)

    def test_the_mouse_follows_a_turned_picture(self):
        self.view("--rotate 90 --at 0,0")
        self.assert_shows("--rotate 90 --at 0,0", "480x640")
        self.drag(0, -25)
        self.assert_shows("--rotate 90 --at 25,0", "480x640")

    def test_rgb565(self):
        self.view("--format rgb565")
        expected = render(self.folder, "still.tmx", "--size", "640x480").to_rgb565()
        self.assertEqual(eventually(lambda: self.screen().to_rgb565(), expected.__eq__), expected)


missing = [tool for tool in ("Xvfb", "xdotool", "import", "convert") if not shutil.which(tool)]
if "#define HAVE_SDL2" not in (BUILD / "config.h").read_text():
    missing.append("SDL2")
if missing:
    print(f"skipped: there is no {', '.join(missing)}")
    sys.exit(SKIPPED)
unittest.main()
