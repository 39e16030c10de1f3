"""The programs of doc/examples that need a screen and keys."""

from harness import MachineTest

HERO = bytes([0xFF, 0xD0, 0x40])


def hero_corner(screen):
    y, x = divmod(screen.rgb.find(HERO) // 3, screen.width)
    return x, y


class Examples(MachineTest):
    def test_the_platform_game_stops_at_the_floor_and_at_a_wall(self):
        top = (480 - 9 * 32) // 2
        self.start("platform")
        self.assert_screen((32, top + 7 * 32), seen=hero_corner)
        self.hold("right")
        self.assert_screen((13 * 32, top + 7 * 32), seen=hero_corner)
        self.vm.press("esc")
        self.assertEqual(self.status(), 0, self.log())

    def test_the_kiosk_reloads_and_ends_in_its_own_loop(self):
        self.vm.write("/tmp/example.ini", b"")
        self.start("kiosk still.tmx /tmp/example.ini")
        self.assert_shows()
        self.vm.write("/tmp/example.ini", b"[screen]\nrotate = 180\n")
        self.vm.run(f"kill -HUP {self.pid}")
        self.assert_shows("still.tmx --rotate 180")
        self.vm.run(f"kill -TERM {self.pid}")
        self.assertEqual(self.status(), 0, self.log())
