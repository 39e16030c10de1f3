#!/usr/bin/env python3
"""Help, wrong usage and exit statuses."""

import os
import re
import unittest
from pathlib import Path

from program import ProgramTest

BAD_VALUES = {
    "render --at": ["1", "1,", "1,2,3", "1.5,2", "a,b", "1,99999999999999999999"],
    "render --size": ["", "0x1", "-1x5", "10", "10x", "1x2x3", "4294967297x1"],
    "render --zoom": ["0", "-1", "nan", "inf", "65", "2x"],
    "render --rotate": ["45", "-90", "360"],
    "render --background": ["", "red", "#fff", "#11223344", "#0x1122"],
    "render --time": ["-1", "1.5", "soon"],
    "view --mode": ["800", "800x600@", "800x600@0"],
    "view --format": ["rgb888"],
    "view --frames": ["0", "-1"],
    "bench --threads": ["65"],
    "bench --redraw": ["some"],
}


class Usage(ProgramTest):
    def test_version(self):
        self.assertRegex(self.succeed("--version"), rb"\Ateselo \d+\.\d+\.\d+\n\Z")

    def test_help_and_manual_name_the_same_options(self):
        commands = re.findall(r"^  (\w+)  ", self.succeed("--help").decode(), re.MULTILINE)
        self.assertCountEqual(commands, ["view", "render", "bench", "check", "info"])
        helps = "".join(self.succeed(command, "--help").decode() for command in commands)
        manual = Path(os.environ["TESELO_SOURCE"], "doc/cli.md").read_text(encoding="utf-8")
        option = re.compile(r"--[a-z][a-z-]+")
        self.assertEqual({*option.findall(helps), "--version"}, set(option.findall(manual)))

    def test_wrong_words(self):
        for cause, words in [
            ("a command is needed", []),
            ("no command 'draw'", ["draw"]),
            ("no command 'a\\x0a\\x1b\\xff'", [b"a\n\x1b\xff"]),
            ("no option '--colour'", ["render", "--colour"]),
            ("no option '-x'", ["render", "a.tmx", "-x"]),
            ("no option '--json'", ["render", "--json"]),
            ("no option '--json=yes'", ["info", "--json=yes"]),
            ("--size needs a size", ["render", "-o", "a.png", "--size"]),
            ("--output needs a path", ["render", "-o"]),
            ("needs -o", ["render"]),
            ("needs a FILE", ["check"]),
            ("argument 'b'", ["check", "a", "b"]),
            ("argument 'a'", ["info", "a"]),
            ("--tile needs --tileset", ["check", "a.map", "--tile", "8x8"]),
            ("--tileset needs a Mappy map", ["view", "--tileset", "a.png"]),
        ]:
            with self.subTest(words):
                self.refuse(2, cause, *words)

    def test_wrong_values(self):
        for words, values in BAD_VALUES.items():
            for value in values:
                with self.subTest(words, value=value):
                    self.refuse(2, f"not '{value}'", *words.split(), value)

    def test_a_file_may_begin_with_a_dash(self):
        self.refuse(1, "-a.tmx: No such file", "render", "-o", "a.png", "--", "-a.tmx")

    def test_lost_output_is_a_failure(self):
        with open("/dev/full", "wb") as full:
            self.refuse(1, "standard output: No space", "--help", stdout=full)


unittest.main()
