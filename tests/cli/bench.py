#!/usr/bin/env python3
"""teselo bench: its JSON, its pictures and its refusals. Nothing here depends on speed."""

import json
import os
import unittest

from program import ProgramTest

MAP = os.path.join(os.environ["TESELO_SOURCE"], "assets/tiled/village.tmx")
DEMO = os.path.join(os.environ["TESELO_SOURCE"], "assets/demo/demo.teselo")
SMALL = "--size=203x117", "--buffers=3"


class Bench(ProgramTest):
    def output(self, *words, **environment):
        return self.succeed(*words, env={**os.environ, **environment}).decode()

    def report(self, *words, **environment):
        return json.loads(self.output("bench", "--json", *words, **environment))

    def checksums(self, *words, **environment):
        report = self.report(*SMALL, "--frames=1", *words, **environment)
        return {result["name"]: result["checksum"] for result in report["results"]}

    def picture(self, *words):
        self.output(*words, "-o", "out.png")
        return (self.folder / "out.png").read_bytes()

    def test_a_file_gives_the_documented_fields(self):
        report = self.report(MAP, *SMALL, "--frames=6", "--repeat=2", "--threads=2")
        for field in "median_ms", "p99_ms", "first_frame_ms", "load_ms", "limit_ms":
            self.assertIsInstance(report[field], float, field)
        spread = [report[rank + "_ms"] for rank in ("min", "p25", "median", "p75", "p99", "max")]
        self.assertEqual(spread, sorted(spread))
        self.assertEqual([report[key] for key in ("version", "samples", "pixels")],
                         [1, 10, 203 * 117])
        self.assertIn(report["tier"], ("scalar", "sse2", "avx2", "avx512", "neon"))
        self.assertLessEqual({"cpu", "compiler", "governor"}, set(report["machine"]))
        expected = {"width": 203, "height": 117, "buffers": 3, "threads": 2, "redraw": "full"}
        self.assertEqual({key: report["settings"][key] for key in expected}, expected)

    def test_the_saved_frame_is_what_render_draws(self):
        for view in [], ["--zoom=3"], ["--rotate=90"]:
            expected = self.picture("render", MAP, SMALL[0], "--at=40,1", *view)
            for redraw in "full", "damage":
                with self.subTest(view=view, redraw=redraw):
                    self.assertEqual(expected, self.picture(
                        "bench", MAP, *SMALL, "--at=-9,22", "--scroll=7,-3", "--frames=8",
                        "--redraw", redraw, *view))

    def test_the_first_frame_begins_as_render_does(self):
        for file, size in (DEMO, SMALL[0]), (MAP, "--size=4000x50"):
            with self.subTest(file=file):
                self.assertEqual(self.picture("render", file, size),
                                 self.picture("bench", file, size, SMALL[1], "--frames=1"))

    def test_damage_leaves_the_picture_of_full_frames(self):
        for subject in [MAP], ["--scene=isometric"], ["--scene=animated"]:
            run = "bench", *subject, *SMALL, "--scroll=0,0", "--frames=20"
            with self.subTest(subject=subject):
                self.assertEqual(self.picture(*run, "--redraw=damage"), self.picture(*run))

    def test_every_tier_gives_the_same_checksums(self):
        listed = [scene["name"] for scene in self.report("--list")["scenes"]]
        expected = self.checksums(TESELO_CPU="scalar")
        self.assertEqual(list(expected), listed)
        # "animated" begins as "map-32" does; all the others differ.
        self.assertEqual(len(set(expected.values())), len(listed) - 1)
        tiers = {self.report(MAP, *SMALL, "--frames=1", TESELO_CPU=cap)["tier"]
                 for cap in ("sse2", "avx2", "avx512", "neon")}
        for tier in tiers - {"scalar"}:
            with self.subTest(tier=tier):
                self.assertEqual(self.checksums(TESELO_CPU=tier), expected)

    def test_a_seed_makes_other_scenes(self):
        usual, other = (self.checksums("--scene=*[pd]-32", f"--seed={seed}") for seed in (1, 2))
        self.assertEqual(list(usual), ["map-32", "blit-keyed-32"])
        self.assertFalse(set(usual.values()) & set(other.values()))

    def test_the_table_has_a_row_for_each_choice(self):
        table = self.output("bench", *SMALL, "--frames=2", "--scene=*p*-64")
        rows = [line.split()[0] for line in table.splitlines() if "-64 " in line]
        self.assertEqual(rows, ["map-64", "sprites-64", "blit-opaque-64", "blit-alpha-64"])

    def test_refusals_name_their_cause(self):
        for status, cause, *words in [
            (2, "--list", "--scene=nothing"),
            (2, "built-in", MAP, "--scene=map-8"),
            (2, "one scene", "-o", "refused.png"),
            (2, "--mode", "--device", "card", "--size=64x64"),
            (2, "--size", "--size=20000x2"),
            (2, "--scroll", "--scroll=0,-70000"),
            (2, "--zoom", "--zoom=0.01"),
            (2, "--frames", "--frames=0"),
            (1, "--buffers", "--buffers=2000000000"),
            (1, "absent.tmx", "absent.tmx", *SMALL),
            (1, "card", "--device", "card"),
        ]:
            with self.subTest(words=words):
                self.refuse(status, cause, "bench", *words)


unittest.main()
