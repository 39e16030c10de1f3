#!/usr/bin/env python3
"""teselo render: its options, against pictures worked out here, and the safety of its output."""

import json
import os
import pty
import resource
import signal
import subprocess
import time
import unittest

from program import TESELO, ProgramTest, decode_png, encode_png

BLACK, BACKGROUND = (0, 0, 0), (0x10, 0x20, 0x30)
SHEET = [[(20 * x + 5, 50 * y + 5, 200) for x in range(12)] for y in range(4)]
CELLS = [[1, 2, 0], [3, 1, 2]]
ENDLESS = ["--size", "60000x60000"]

MAP = """<map orientation="orthogonal" width="3" height="2" tilewidth="4" tileheight="4"
      backgroundcolor="#102030">
 <tileset firstgid="1" name="t" tilewidth="4" tileheight="4" tilecount="3" columns="3">
  <image source="tiles.png" width="12" height="4"/>
  <tile id="2">
   <animation><frame tileid="2" duration="100"/><frame tileid="0" duration="100"/></animation>
  </tile>
 </tileset>
 <layer name="l" width="3" height="2" %s><data encoding="csv">1,2,0,3,1,2</data></layer>
</map>"""


def picture(left=0, top=0, width=12, height=8, zoom=1, cells=CELLS, background=BACKGROUND):
    def pixel(x, y):
        cell = cells[y // 4][x // 4] if 0 <= x < 12 and 0 <= y < 8 else 0
        return SHEET[y % 4][(cell - 1) * 4 + x % 4] if cell else background

    return [[pixel(left + x // zoom, top + y // zoom) for x in range(width)] for y in range(height)]


def turn(rows):
    return [list(column) for column in zip(*reversed(rows))]


class RenderTest(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "tiles.png").write_bytes(encode_png(SHEET))
        (self.folder / "a.tmx").write_text(MAP % "")
        (self.folder / "out.png").write_text("an older picture")

    def render(self, *words):
        self.assertEqual(self.succeed("render", *words, "-o", "out.png"), b"")
        return decode_png((self.folder / "out.png").read_bytes())

    def write_world(self, *places):
        maps = [dict(fileName=name, x=x, y=y, width=12, height=8) for name, x, y in places]
        (self.folder / "a.world").write_text(json.dumps({"type": "world", "maps": maps}))


class Options(RenderTest):
    def test_whole_map(self):
        self.assertEqual(self.render("a.tmx"), picture())

    def test_at_is_never_clamped(self):
        self.assertEqual(self.render("a.tmx", "--at", "-3,5", "--size=9x7"), picture(-3, 5, 9, 7))
        self.assertEqual(self.render("a.tmx", "--at", "1,-2"), picture(1, -2))

    def test_at_counts_from_the_top_left_of_the_world(self):
        self.write_world(("a.tmx", -100, 37))
        self.assertEqual(self.render("a.world", "--at", "2,1", "--size", "5x5"), picture(2, 1, 5, 5))

    def test_without_at_a_small_map_is_centred_as_on_a_screen(self):
        self.assertEqual(self.render("a.tmx", "--size", "20x10"), picture(-4, -1, 20, 10))

    def test_zoom(self):
        self.assertEqual(self.render("a.tmx", "--zoom", "3"), picture(0, 0, 36, 24, 3))
        part = self.render("a.tmx", "--zoom", "2", "--at", "3,1", "--size", "11x7")
        self.assertEqual(part, picture(3, 1, 11, 7, 2))

    def test_rotation_is_clockwise_and_follows_the_size(self):
        expected = picture(1, 0, 9, 7)
        for angle in "0", "90", "180", "270":
            got = self.render("a.tmx", "--at", "1,0", "--size", "9x7", "--rotate", angle)
            self.assertEqual(got, expected)
            expected = turn(expected)

    def test_strips_join(self):
        got = self.render("a.tmx", "--zoom", "60", "--rotate", "90")
        self.assertTrue(got == turn(picture(0, 0, 720, 480, 60)))

    def test_background(self):
        for text, color in ("#fF8001", (255, 128, 1)), ("#000000", BLACK):
            self.assertEqual(self.render("a.tmx", "--background", text), picture(background=color))

    def test_time(self):
        self.assertEqual(self.render("a.tmx", "--time", "150"), picture(cells=[[1, 2, 0], [1, 1, 2]]))
        self.assertEqual(self.render("a.tmx", "--time", "250"), picture())

    def test_only_a_sized_view_has_parallax(self):
        (self.folder / "a.tmx").write_text(MAP % 'parallaxx="0.5"')
        self.assertEqual(self.render("a.tmx"), picture())
        self.assertNotEqual(self.render("a.tmx", "--size", "12x8"), picture())

    def test_worlds_of_the_demo(self):
        first = self.render("--size", "300x200")
        self.assertTrue(self.render("--size", "300x200", "--world", "valley") == first)
        self.assertFalse(self.render("--size", "300x200", "--world", "keep") == first)
        self.refuse(1, '"x"; there is "valley", "keep"', "render", "--world=x", "-o", "b.png")


class Output(RenderTest):
    def refuse_render(self, cause, *words, **more):
        self.refuse(1, cause, "render", "-o", "out.png", *words, **more)

    def test_bad_input_leaves_the_old_file(self):
        self.refuse_render("b.tmx: No such file", "b.tmx")
        self.refuse_render("past the limit", "a.tmx", "--size", "100000x100000")
        (self.folder / "tiles.png").write_bytes(encode_png(SHEET)[:-20])
        self.refuse_render("tiles.png: the image is cut short", "a.tmx")

    def test_a_broken_map_far_down_a_world_leaves_the_old_file(self):
        (self.folder / "b.tmx").write_text(MAP[:200])
        self.write_world(("a.tmx", 0, 0), ("b.tmx", 100, 9000))
        self.refuse_render("b.tmx", "a.world")

    def test_inputs_are_not_overwritten(self):
        for name in "a.tmx", "./tiles.png":
            self.refuse_render("is an input", "a.tmx", "-o", name)

    def test_full_disk(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))

        self.refuse_render("out.png: cannot be written", "a.tmx", preexec_fn=limit_files)

    def test_standard_output_is_written_where_it_stands(self):
        png = self.succeed("render", "a.tmx", "-o", "/dev/stdout")
        self.assertEqual(decode_png(png), picture())
        with open(self.folder / "out.png", "ab") as file:
            self.succeed("render", "a.tmx", "-o", "/dev/stdout", stdout=file)
        self.assertEqual(self.files()["out.png"], b"an older picture" + png)

    def start_endless_render(self, **more):
        def heed_signals():
            for number in signal.SIGINT, signal.SIGHUP:
                signal.signal(number, signal.SIG_DFL)

        command = [TESELO, "render", "a.tmx", *ENDLESS, "-o", "out.png"]
        process = subprocess.Popen(command, cwd=self.folder, preexec_fn=heed_signals, **more)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def test_a_signal_leaves_the_old_file(self):
        before = self.files()
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            process = self.start_endless_render()
            while len(os.listdir(self.folder)) == len(before) and process.poll() is None:
                time.sleep(0.01)
            process.send_signal(number)
            self.assertEqual(process.wait(), -number)
            self.assertEqual(self.files(), before)

    def test_a_terminal_shows_progress(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.start_endless_render(stderr=terminal)
        os.close(terminal)
        self.assertRegex(os.read(screen, 100), rb"Rendering: \d+%")


unittest.main()
