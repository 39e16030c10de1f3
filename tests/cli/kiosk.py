#!/usr/bin/env python3
"""view as a service, in a window that nobody sees: settings, signals, control and the unit."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import unittest
from pathlib import Path

sys.dont_write_bytecode = True

from program import TESELO, ProgramTest, decode_png, encode_png

PATIENCE = 60
MAP = """<map orientation="orthogonal" width="4" height="3" tilewidth="32" tileheight="32">
<imagelayer><image source="plan.png"/></imagelayer>
<objectgroup><object id="1" name="far corner" x="120" y="90"/></objectgroup></map>"""


class Kiosk(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "map.tmx").write_text(MAP)
        self.paint(0)

    def paint(self, blue):
        rows = [[(x, y, blue) for x in range(128)] for y in range(96)]
        (self.folder / "plan.png").write_bytes(encode_png(rows))

    def start(self, *words):
        """Waits until it is ready, as systemd would."""
        self.manager = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.addCleanup(self.manager.close)
        self.manager.bind(str(self.folder / "notify"))
        self.manager.settimeout(PATIENCE)
        # SDL opens D-Bus and never closes it.
        (self.folder / "leaks").write_text("leak:libdbus")
        environment = {
            "LSAN_OPTIONS": "suppressions=leaks:print_suppressions=0",
            "DISPLAY": "unused",
            "SDL_VIDEODRIVER": "dummy",
            "NOTIFY_SOCKET": str(self.folder / "notify"),
            "WATCHDOG_USEC": "300000",
        }
        command = [TESELO, "view", "map.tmx", "--mode", "64x48", "--control", "socket", *words]
        self.view = subprocess.Popen(
            command, cwd=self.folder, env={**os.environ, **environment}, stderr=subprocess.PIPE
        )
        self.addCleanup(self.view.communicate)
        self.addCleanup(self.view.kill)
        self.await_notice("READY=1")

    def await_notice(self, words):
        deadline = time.monotonic() + PATIENCE
        while words not in self.manager.recv(4096).decode():
            self.assertLess(time.monotonic(), deadline, words)

    def control(self, *words):
        return json.loads(self.succeed("control", "socket", *words))

    def screen(self):
        self.succeed("control", "socket", "screenshot", "shot.png")
        return decode_png((self.folder / "shot.png").read_bytes())

    def fails(self, status, cause, *words):
        result = self.run_teselo(*words)
        self.assertEqual(result.returncode, status)
        self.assertRegex(result.stderr.decode(), rf"\Ateselo: .*{cause}.*\n\Z")

    def test_sigusr1_reloads_a_plain_view_where_it_stands(self):
        self.start()
        self.assertEqual(self.control("go", "far", "corner"), {"ok": True})
        self.paint(7)
        self.view.send_signal(signal.SIGUSR1)
        self.await_notice("READY=1")
        self.assertEqual(self.screen()[0][0], (64, 48, 7))
        (self.folder / "plan.png").write_bytes(b"\x89PNG")
        self.fails(1, "plan.png", "control", "socket", "reload")
        self.assertEqual(self.screen()[47][63], (127, 95, 7))
        self.await_notice("WATCHDOG=1")
        status = self.control("status")
        self.assertEqual((status["reloads"], status["failed_reloads"]), (1, 1))
        self.view.terminate()
        self.await_notice("STOPPING=1")
        self.assertEqual(self.view.wait(PATIENCE), 0)
        self.assertRegex(self.view.stderr.read(), rb"\Ateselo: not reloaded.*plan.png.*\n\Z")
        self.assertFalse((self.folder / "socket").exists())

    def test_files_and_options_count_from_left_to_right(self):
        (self.folder / "a.ini").write_text("[screen]\nrotate = 90\n[home]\nzoom = 2\nat = 9,9")
        (self.folder / "b.ini").write_text("[home]\nat = 20,10")
        self.start(*"--zoom 3 --config a.ini --config b.ini --rotate 180".split())
        self.succeed(*"render map.tmx -o b.png --size 64x48 --zoom 2 --at 20,10 --rotate 180".split())
        self.assertEqual(self.screen(), decode_png((self.folder / "b.png").read_bytes()))

    def test_the_socket_of_a_killed_view_is_taken_over(self):
        self.start()
        self.view.kill()
        self.view.wait()
        self.fails(1, "socket: no kiosk listens there", "control", "socket", "status")
        (self.folder / "notify").unlink()
        self.start()
        self.assertEqual(self.control("go", "-5,-5"), {"ok": True})

    def test_wrong_commands(self):
        self.start()
        self.fails(2, "needs a SOCKET and a COMMAND", "control", "socket")
        self.fails(2, "needs one OUT.png", "control", "socket", "screenshot")
        self.fails(1, "must be one line", "control", "socket", "go a\nblank")
        self.fails(1, 'no object is named "pool"', "control", "socket", "go", "pool")

    def test_check_lists_every_problem_of_the_settings(self):
        (self.folder / "a.ini").write_text("[screen]\nrotat = 90\n[home]\nplace = pool\n[idel]")
        result = self.run_teselo(*"check map.tmx --config a.ini --config gone.ini --json".split())
        places = [each["message"].split(": ")[0] for each in json.loads(result.stdout)["problems"]]
        self.assertEqual(result.returncode, 1)
        self.assertCountEqual(places, ["a.ini:2", "a.ini:4", "a.ini:5", "gone.ini"])
        self.refuse(1, "a.ini:5: unknown section", "view", "map.tmx", "--config", "a.ini")

    @unittest.skipUnless(shutil.which("systemd-analyze"), "systemd-analyze is not installed")
    def test_the_unit_verifies(self):
        source = Path(os.environ["TESELO_SOURCE"], "src/cli/teselo.service.in").read_text()
        unit = self.folder / "teselo.service"
        unit.write_text(source.replace("@bindir@", str(Path(TESELO).parent)))
        result = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertNotIn("teselo", result.stderr)


unittest.main()
