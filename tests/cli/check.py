#!/usr/bin/env python3
"""teselo check: each bad file gets one message, with its file and place."""

import json
import os
import pty
import struct
import subprocess
import unittest

from program import TESELO, ProgramTest, encode_png

MANIFEST = """[tileset ground]
image = tiles.png
tile = 4x4

[tileset things]
image = things.png

[tile things 1]
footprint = 3x2

[world earth]
format = triad
maps = earth{n}.map
grid = 3x1
cells = 2x2
ground = ground
structures = things
start = 1 1,0
walker = things 1

[world level]
format = mappy
maps = level.map
ground = ground

[portal gate]
from = earth 2 0,1
to = level 0 2,0
"""

TMX = """<map orientation="orthogonal" width="%d" height="1" tilewidth="4" tileheight="4">
 <tileset firstgid="1" name="t" tilewidth="4" tileheight="4"><image source="%s"/></tileset>
</map>"""

COLORS = {"K": (255, 0, 255), "g": (0, 255, 0), "B": (0, 0, 255), ".": (9, 9, 9)}


def sheet(top="KggBgKgBgg"):
    rows = [top, "g....g....", "g....B....", "B....g...."]
    return encode_png([[COLORS[letter] for letter in row] for row in rows])


def mappy(*words):
    return struct.pack(f"<{len(words)}i", *words)


GOOD = {
    "a.teselo": MANIFEST.encode(),
    "tiles.png": encode_png([[(1, 2, 3)] * 12] * 4),
    "things.png": sheet(),
    "earth0.map": b"000100\n211000\n",
    "earth1.map": b"000100\n211000\n",
    "earth2.map": b"000100\n010000\n",
    "level.map": mappy(3, 1, 0, 1, 3),
}

# A file, its bad content, and the message.
BAD_FILES = [
    ("earth0.map", b"000100\n211\n", "earth0.map:2: ends after 3 cells, but 2x2 needs 4"),
    ("earth0.map", b"", "earth0.map:1: ends after 0 cells, but 2x2 needs 4"),
    ("earth0.map", "000100211é00".encode(), "it looks saved as UTF-8"),
    ("earth0.map", "000100211000".encode("utf-16"), "it looks saved as UTF-16"),
    ("earth0.map", b"000100\n211300", "earth0.map:2: cell 1,1: ground 3 has no tile"),
    ("earth0.map", b"000002\n211000", "earth0.map:1: cell 1,0: structure 200 has no tile"),
    ("earth0.map", b"0001\xf80211000", "earth0.map:1: cell 1,0: structure code 200 is above 199"),
    ("earth0.map", b"000100\n2/1000", "earth0.map:2: cell 0,1: byte 47 is below 48"),
    ("earth0.map", b"00010\n0211000", "earth0.map:1: cell 1,0: a space or line end splits"),
    ("level.map", mappy(3, 1, 0, 1), "level.map: has 16 bytes, but the 3x1 cells of its header"),
    ("level.map", mappy(3, 1, 0, 1, 1, 1), "level.map: has 24 bytes, but"),
    ("level.map", mappy(3, 1, 0, 4, 1), "level.map: cell 1,0: 4 is tile 3, but the sheet has only 3"),
    ("level.map", mappy(3, 1, 0, 1, -4), "level.map: cell 2,0: -4 is no tile's number"),
    ("level.map", mappy(-3, 1), "level.map: not a Mappy map"),
    ("level.map", b"FORM\0\0\0\0FMAP", "level.map: is in Mappy's own FMP format"),
    ("level.map", None, "a.teselo:23: level.map: No such file"),
    ("things.png", sheet("KgggKggggg"), "a.teselo:6: things.png: tile 1: uneven grid"),
    ("things.png", sheet("KggBgKBBgg"), "things.png: tile 1: two markers in the line above it"),
    ("tiles.png", None, "a.teselo:2: tiles.png: No such file"),
    ("a.teselo", b"; nothing\n", "a.teselo: has no [world] section"),
    ("a.teselo", MANIFEST.encode("utf-16"), "a.teselo: is saved as UTF-16"),
]

# A part of the manifest, what replaces it, and the message after "a.teselo:".
BAD_LINES = [
    ("footprint", "fotprint", '9: unknown key "fotprint" in [tile]; did you mean "footprint"?'),
    ("format = triad", "fromat = triad", '12: unknown key "fromat" in [world]; did you mean "format"'),
    ("[portal", "[protal", "26: unknown section [protal]; did you mean [portal]?"),
    ("gate]", "gate", '26: a section\'s header must end with "]"'),
    ("to = level", "to = mars", '28: portal "gate": there is no [world mars]'),
    ("level 0 2,0", "level 1 2,0", "28: there is no map 1"),
    ("level 0 2,0", "level 0 3,0", "28: map 0 has no cell 3,0"),
    ("earth 2 0,1", "earth 2 0", "27: from must be a world, a map and a cell"),
    ("to = level 0 2,0", "", '26: [portal] needs the key "to"'),
    ("start = 1", "start = 3", "18: there is no map 3"),
    ("grid = 3x1", "grid = 3", "14: grid must be columns and rows"),
    ("grid = 3x1", "grid = 3x1\nGRID = 3x1", '15: "grid" is given twice'),
    ("3x1\ncells = 2x2", "3x1\ncells = 2x2\n  wrap", '16: expected "key = value", not "wrap"'),
    ("structures = things", "structures = thing", "17: there is no [tileset thing]"),
    ("level.map\nground = ground", "level.map", '21: the world needs "ground"'),
    ("level.map", "level.map\nlayout = staggered\nwrap = y", "25: a staggered axis of 1 cells"),
    ("level.map", "level.map\ncells = 4x1", "level.map: has 3x1 cells of 4x4 pixels, but its place"),
    ("level.map", "level.map\nbackdrop = sky.png", "24: sky.png: No such file"),
    ("level.map", "level.map\nbackdrop-parallax = 0,5", "24: backdrop-parallax must be a factor"),
    ("tile = 4x4", "", 'a plain sheet needs the key "tile"'),
    ("level.map", "x" * 193, "23: the line is longer than the limit of 199 bytes"),
    ("walker = things 1", "walker = things 2", "19: no tile 2 in a tileset of 2"),
    ("walker = things 1", "walker = things 1\nwalker-walking = 0, 1", "20: give one tile, or four"),
    ("[tile things 1]", "[tile things 2]", "8: no tile 2 in a tileset of 2"),
    ("[tile things 1]", "[tile things]", "8: a [tile] needs a tileset and a number"),
    ("footprint = 3x2", "[tile things 1]", "9: [tile things 1] is on line 8 already"),
    ("footprint = 3x2", "frames = 0, 1", "9: there are 2 frames and 0 durations"),
    ("footprint = 3x2", "frames = 0, 2\ndurations = 5", "9: an animation shows tile 2"),
    ("tiles.png", "Tiles.PNG", "2: Tiles.PNG: no such file, but there is tiles.png"),
]

WAYS_TO_SAVE = {
    "on Windows": lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
    "on an old Mac": lambda text: text.replace(b"\n", b"\r"),
    "indented": lambda text: text.replace(b"\n", b" \n\n\t "),
    "without a last line end": lambda text: text.rstrip(),
}


class Check(ProgramTest):
    def write(self, changes=()):
        for path in self.folder.iterdir():
            path.unlink()
        for name, content in {**GOOD, **dict(changes)}.items():
            if content is not None:
                (self.folder / name).write_bytes(content)

    def check(self, changes=(), words=("a.teselo",)):
        self.write(changes)
        result = self.run_teselo("check", "--json", *words)
        report = json.loads(result.stdout)
        levels = [problem["level"] for problem in report["problems"]]
        self.assertEqual((result.returncode, result.stderr), (int("error" in levels), b""))
        self.assertEqual((report["ok"], report["errors"], report["warnings"]),
                         ("error" not in levels, levels.count("error"), levels.count("warning")))
        return report

    def assert_problems(self, report, level, *messages):
        self.assertEqual(len(report["problems"]), len(messages), report["problems"])
        for problem, message in zip(report["problems"], messages):
            self.assertEqual(problem["level"], level)
            self.assertIn(message, problem["message"])

    def test_summary(self):
        self.assertEqual(self.check(), dict(
            file="a.teselo", ok=True, worlds=2, maps=4, missing_maps=0, layers=7, objects=0,
            tilesets=2, tiles=5, errors=0, warnings=0, problems=[]))
        self.assertEqual(self.succeed("check", "a.teselo"), b"a.teselo: 2 worlds, 4 maps, 7 layers, "
                         b"0 objects, 2 tilesets, 5 tiles; 0 errors, 0 warnings\n")

    def test_bad_files(self):
        for name, content, message in BAD_FILES:
            with self.subTest(message):
                self.assert_problems(self.check({name: content}), "error", message)

    def test_bad_lines(self):
        for old, new, message in BAD_LINES:
            with self.subTest(message):
                report = self.check({"a.teselo": MANIFEST.replace(old, new).encode()})
                place = "a.teselo:" if message[0].isdigit() else ""
                self.assert_problems(report, "error", place + message)

    def test_one_run_finds_every_problem(self):
        manifest = MANIFEST.replace("footprint", "fotprint").replace("to = level", "to = mars")
        report = self.check({
            "a.teselo": manifest.encode(), "things.png": sheet("KBBggKgggg"), "earth0.map": b"000",
            "earth2.map": b"300100010900", "level.map": mappy(3, 1, 9, 1, 1)})
        messages = ["fotprint", "two markers", "earth0.map:1", "earth2.map:1: cell 0,0",
                    "earth2.map:1: cell 1,1", "level.map: cell 0,0", "[world mars]"]
        self.assert_problems(report, "error", *messages)
        result = self.run_teselo("check", "a.teselo")
        self.assertEqual(result.returncode, 1)
        self.assertEqual(result.stderr.decode().splitlines(),
                         ["teselo: " + problem["message"] for problem in report["problems"]])

    def test_missing_maps_are_listed(self):
        report = self.check({"a.teselo": MANIFEST.replace("3x1", "6x1").encode(), "earth0.map": None})
        self.assertEqual((report["maps"], report["missing_maps"]), (3, 4))
        self.assert_problems(report, "warning", "earth0.map: no such file, so map 0 is void",
                             "earth3.map to earth5.map: no such files, so maps 3 to 5 are void")

    def test_places_that_nobody_can_stand_on(self):
        self.assert_problems(self.check({"earth2.map": b"000100011000"}), "warning",
                             "a.teselo:27: that cell is blocked")
        problem = self.check({"earth2.map": None})["problems"][-1]
        self.assertEqual(problem["level"], "error")
        self.assertIn("a.teselo:27: map 2 has no file", problem["message"])

    def test_a_pattern_that_matches_nothing(self):
        problem = self.check({"a.teselo": MANIFEST.replace("earth{", "erth{").encode()})["problems"][0]
        self.assertEqual(problem["level"], "error")
        self.assertIn("a.teselo:13: erth0.map: no such file, nor is there one up to map 2", problem["message"])

    def test_an_export_that_counts_from_zero(self):
        manifest = MANIFEST.replace("level.map", "level.map\nfirst = 0").encode()
        report = self.check({"a.teselo": manifest, "level.map": mappy(3, 1, 0, 1, 2)})
        self.assert_problems(report, "warning", "a.teselo:24: an export with first = 0 has lost")

    def test_a_mappy_map_needs_only_its_sheet(self):
        words = ["level.map", "--tileset", "tiles.png", "--tile", "4x4"]
        self.assert_problems(self.check(words=words), "error")
        self.assert_problems(self.check(words=words[:1]), "error", "--tileset")
        self.assert_problems(self.check(words=words[:3]), "error", "holds no tile of 32x32")
        report = self.check({"level.map": mappy(4, 4, *[9] * 16)}, words)
        self.assert_problems(report, "error", *["cell"] * 10, "level.map: 6 more cells are bad")

    def test_a_grid_of_tiled_maps(self):
        files = {"a.teselo": b"[world w]\nformat = tiled\nmaps = {n}.tmx\ngrid = 1x4\n"}
        for number, parts in enumerate([(2, "no.png"), (2, "tiles.png"), (3, "tiles.png")] * 2):
            files[f"{number}.tmx"] = (TMX % parts).encode()
        self.assert_problems(self.check(files), "error", "0.tmx:2: no.png: No such file",
                             "2.tmx: has 3x1 cells", "3.tmx:2: no.png: No such file")

    def test_files_as_people_save_them(self):
        clean = self.check()
        for way, save in WAYS_TO_SAVE.items():
            with self.subTest(way):
                texts = {name: save(GOOD[name]) for name in GOOD if name[0] in "ae"}
                self.assertEqual(self.check(texts), clean)
        typed = (MANIFEST.replace("format = triad", "Format=TRIAD ; a comment")
                 .replace("[world earth]", "# a comment\n[ World  earth ] ; " + "long " * 99)
                 .replace("= tiles.png", '= ".\\tiles.png"').replace("3x1", '"3 X 1"')
                 .replace("level.map", "#" * 192))
        self.assertEqual(self.check({"a.teselo": typed.encode(), "#" * 192: GOOD["level.map"]}), clean)

    def test_a_terminal_shows_progress(self):
        self.write({"a.teselo": MANIFEST.replace("3x1", "4096x4096").encode()})
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        process = subprocess.Popen([TESELO, "check", "a.teselo"], cwd=self.folder, stderr=terminal)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        os.close(terminal)
        self.assertRegex(os.read(screen, 100), rb"Files checked: \d+")

    def test_names_stay_text(self):
        report = self.check({"a.teselo": MANIFEST.encode().replace(b"tiles.png", b'\x1b"\xff')})
        self.assert_problems(report, "error", '\\x1b"\\xff: No such file')


unittest.main()
