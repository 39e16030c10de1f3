"""The terminal underneath, VT switches, and who may run the program."""

import json

from harness import MachineTest, on, on_every_driver


class Console(MachineTest):
    def setUp(self):
        self.vm.run(r"printf '\033c' >/dev/tty1")

    def typed(self):
        return self.vm.run("cat /dev/vcs1").strip()

    def assert_console_alive(self):
        """The terminal has heard no key so far, hears one now, and shows it."""
        self.assertEqual(self.typed(), "")
        self.assert_screen(False, seen=lambda screen: any(screen.rgb))
        self.vm.press("k")
        self.wait_for("grep -q k /dev/vcs1")
        self.assert_screen(True, seen=lambda screen: any(screen.rgb))
        self.vm.press("backspace")
        self.wait_for("! grep -q k /dev/vcs1")
        self.vm.run("chvt 2 && chvt 1")

    @on_every_driver
    def test_no_key_reaches_the_terminal_and_esc_gives_it_back(self):
        self.view()
        self.assert_shows()
        for key in ("l", "ret", "esc"):
            self.vm.press(key)
        self.assertEqual((self.status(), self.log()), (0, ""))
        self.assert_console_alive()

    @on_every_driver
    def test_the_terminal_survives_sigkill(self):
        self.view()
        self.assert_shows()
        self.kill()
        self.vm.run(r"printf '\033c' >/dev/tty1")  # The shell has said "Killed".
        self.assert_console_alive()

    def test_a_benchmark_on_the_card_gives_the_screen_back(self):
        command = "teselo bench /content/still.tmx --device /dev/dri/card1 --frames 5 --json"
        self.assertGreater(json.loads(self.vm.run(command))["present_ms"], 0)
        self.assert_console_alive()

    @on("cirrus")
    def test_every_way_to_quit(self):
        for way in (["q"], ["ctrl", "c"], "INT", "TERM", "HUP"):
            with self.subTest(way):
                self.view()
                self.assert_shows()
                if isinstance(way, list):
                    self.vm.press(*way)
                else:
                    self.vm.run(f"kill -{way} {self.pid}")
                self.assertEqual(self.status(), 0)
        self.assert_console_alive()

    @on_every_driver
    def test_switching_away_and_back(self):
        self.view(user="kiosk")
        self.assert_shows()
        self.switch_to(2)
        self.assert_screen(False, seen=lambda screen: any(screen.rgb))
        for key in ("right", "q"):
            self.vm.press(key)
        self.switch_to(1)
        self.assert_shows()
        self.hold("down")
        self.assert_shows("still.tmx --at 0,120")
        self.assertEqual(self.log(), "")

    @on("cirrus")
    def test_a_key_that_is_down_at_the_start_does_not_stick(self):
        self.hold("shift")
        self.view()
        self.assert_shows()
        self.vm.key("shift", False)
        self.hold("down")
        self.assert_shows("still.tmx --at 0,120")
        self.vm.key("down", False)
        self.vm.press("esc")
        self.assertEqual(self.status(), 0)
        self.vm.press("ctrl", "u")
        self.setUp()
        self.assert_console_alive()

    @on("cirrus")
    def test_a_service_needs_no_terminal_and_no_privileges(self):
        self.view(user="kiosk", terminal=False)
        self.assert_shows()
        self.hold("down")
        self.assert_shows("still.tmx --at 0,120")
        self.vm.key("down", False)
        self.vm.press("esc")
        self.assertEqual((self.status(), self.log()), (0, ""))
        self.assert_console_alive()

    def test_a_keyboard_that_cannot_be_read_is_heard_through_the_terminal(self):
        settings = self.vm.run("stty -F /dev/tty1 -g")
        for way in (["esc"], ["shift", "q"], ["ctrl", "c"]):
            self.view(user="watcher")
            self.assert_shows()
            self.assertIn("join the group 'input'", self.log())
            # Their spellings begin as that of Esc does, or end as those of other keys.
            for keys in (["f3"], ["alt", "q"], ["home"]):
                self.vm.press(*keys)
            self.hold("down")
            self.assert_shows("still.tmx --at 0,120")
            self.vm.key("down", False)
            self.vm.press(*way)
            self.assertEqual(self.status(), 0)
            self.assertEqual(self.vm.run("stty -F /dev/tty1 -g"), settings)
        self.view(user="watcher")
        self.assert_shows()
        self.kill()
        self.addCleanup(self.vm.run, f"stty -F /dev/tty1 {settings.strip()}")
        self.setUp()
        self.vm.press("k")
        self.wait_for("grep -q k /dev/vcs1")

    def test_a_desktop_that_is_gone_leaves_the_console(self):
        self.start("DISPLAY=:9 teselo view still.tmx")
        self.assert_shows()
        self.assertIn("warning: cannot open a window", self.log())

    @on("cirrus")
    def test_missing_permissions_come_with_the_remedy(self):
        self.assert_refuses("su stranger -c 'teselo view still.tmx'", "join the group 'video'")
        self.assertRegex(self.vm.run("su stranger -c 'teselo info'"), "(?s)'video'.*'input'")
