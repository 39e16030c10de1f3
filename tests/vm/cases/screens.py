"""Finding a screen, drawing on it, and coming through what happens to it."""

import json
import time

from harness import MachineTest, on, on_every_driver
from pictures import eventually

RIGHT_END = "still.tmx --at 160,0"


class Screens(MachineTest):
    def scroll_to_the_end(self):
        self.assert_shows()
        self.hold("right")
        self.assert_shows(RIGHT_END)

    def faulty(self, fault, more=""):
        self.start(f"FAULT={fault} {more} teselo-faulty view still.tmx")

    def plug_screen(self, status, connector=None):
        self.addCleanup(self.vm.plug_screen, "detect", connector)
        self.vm.plug_screen(status, connector)

    @on_every_driver
    def test_the_card_with_outputs_is_found(self):
        info = json.loads(self.vm.run("teselo info --json"))
        first, second = info["cards"]
        self.assertEqual((first["driver"], first["connectors"]), ("vgem", []))
        self.assertEqual((second["atomic"], second["problem"]), (True, None))
        self.assertIsNone(info["no_screen"])
        self.assertEqual(second["connectors"][0]["name"], self.vm.connector)
        self.view()
        self.scroll_to_the_end()
        self.assertEqual(self.log(), "")

    @on("bochs")
    def test_the_mode_in_use_is_kept(self):
        self.assertEqual(self.vm.run("head -n 1 /sys/class/drm/card1-*/modes"), "1280x800\n")
        self.faulty("splash")
        self.assert_shows()

    def test_info_as_text(self):
        text = self.vm.run("teselo info")
        for words in ("vgem, no outputs", "Virtual-1: connected", "Virtual-2: disconnected"):
            self.assertIn(words, text)
        self.assertRegex(text, r"640x480@[56]")
        self.assertIn("keyboard (QEMU Virtio Keyboard)", text)
        self.assertIn("tablet (QEMU Virtio Tablet)", text)

    @on_every_driver
    def test_the_legacy_interface(self):
        self.start("TESELO_KMS=legacy teselo view still.tmx")
        self.scroll_to_the_end()

    @on("bochs")
    def test_the_options_mean_what_they_do_for_render(self):
        words = "blink.tmx --at -7,13 --zoom 2 --rotate 90 --time 400 --background '#123456'"
        screen = "--device /dev/dri/card1 --connector virtual-1 --mode 800x600"
        self.view(f"{words} {screen} --threads 2")
        self.assert_shows(words, "600x800")

    @on("bochs")
    def test_what_cannot_be_had_is_named(self):
        for words, cause in (
            ("--mode 123x45", "has no mode 123x45"),
            ("--connector HDMI-A-9", "no screen is connected to HDMI-A-9"),
            ("--device /dev/dri/card0", "not a card with outputs"),
            ("--format rgb565", "cannot show rgb565; use --format xrgb8888"),
        ):
            self.assert_refuses(f"teselo view still.tmx {words}", cause)
        self.faulty("grey")
        self.assertEqual(self.status(), 1)
        self.assertIn("can show neither xrgb8888 nor rgb565", self.log())

    @on("cirrus")
    def test_rgb565(self):
        self.view("still.tmx --format rgb565")
        self.assert_screen(self.picture().to_rgb565(), seen=lambda screen: screen.to_rgb565())

    @on("bochs")
    def test_a_padded_pitch(self):
        self.faulty("padded")
        self.scroll_to_the_end()

    @on("bochs")
    def test_a_connector_that_is_unknown_and_has_no_encoder(self):
        self.faulty("unknown")
        self.assert_shows()

    @on("cirrus")
    def test_busy_flips_are_retried(self):
        self.faulty("busy")
        self.scroll_to_the_end()
        self.assertEqual(self.log().count("mode set"), 1)

    @on("bochs")
    def test_slow_flips_go_one_at_a_time(self):
        self.faulty("slow", "TESELO_KMS=legacy")
        self.scroll_to_the_end()
        self.assertGreater(self.log().count("slow flip"), 1)

    @on("bochs")
    def test_flips_that_complete_at_once_are_paced(self):
        began = time.monotonic()
        self.view("still.tmx --frames 121 --scroll 1,0")
        self.assertEqual(self.status(), 0)
        self.assertGreater(time.monotonic() - began, 1.5)

    @on_every_driver
    def test_both_buffers_stay_right_when_little_changes(self):
        self.view("blink.tmx")
        for time_ms in (0, 300, 0, 300):
            self.assert_shows(f"blink.tmx --time {time_ms}")

    @on("bochs")
    def test_only_hotplug_probes_and_a_bad_link_gets_a_new_mode(self):
        self.faulty("link")
        self.scroll_to_the_end()
        self.assertEqual(self.log(), "probe\nmode set\n")
        self.vm.plug_screen("detect")
        log = eventually(self.log, lambda text: text.count("mode set") > 1)
        self.assertEqual(log, 2 * "probe\nmode set\n")
        self.assert_shows(RIGHT_END)

    @on_every_driver
    def test_unplugging_and_plugging_in(self):
        self.view()
        self.assert_shows()
        self.plug_screen("off")
        self.wait_for_log("waiting: no screen")
        self.vm.plug_screen("detect")
        self.scroll_to_the_end()

    def test_another_screen_with_another_mode_and_a_turned_panel(self):
        self.view()
        self.assert_shows()
        self.plug_screen("off")
        self.plug_screen("on", "Virtual-2")
        self.assert_shows("still.tmx --rotate 270", "600x800", head=1)
        # The panel's left side is the top, so a stroke to its left pulls the map upwards.
        touch = self.plug("touch", "INPUT_PROP_DIRECT BTN_TOUCH ABS_X=0:799 ABS_Y=0:599")
        touch.send("BTN_TOUCH 1 ABS_X 300 ABS_Y 100", "ABS_Y 170", "BTN_TOUCH 0")
        self.assert_shows("still.tmx --rotate 270 --at 70,-100", "600x800", head=1)

    @on("bochs")
    def test_a_card_that_is_pulled_out_and_put_back(self):
        self.view()
        self.assert_shows()
        slot = self.vm.run("basename $(readlink /sys/class/drm/card1/device)").strip()
        driver = self.vm.run("readlink -f /sys/class/drm/card1/device/driver").strip()
        self.vm.run(f"echo {slot} >{driver}/unbind")
        self.wait_for_log("waiting: ")
        self.vm.run(f"echo {slot} >{driver}/bind")
        self.hold("right")
        self.assert_shows(RIGHT_END)

    @on("cirrus")
    def test_a_second_program_is_told_who_holds_the_card(self):
        self.view()
        self.assert_shows()
        for user in ("root", "kiosk"):
            self.assert_refuses(f"su {user} -c 'teselo view still.tmx'", "holds the card; switch")

    @on("cirrus")
    def test_no_screen_and_a_panel_without_kms(self):
        self.plug_screen("off")
        self.assert_refuses("teselo view still.tmx", "no screen: none is connected")
        self.vm.run("modprobe vfb vfb_enable=1")
        self.addCleanup(self.vm.run, "rmmod vfb")
        self.assert_refuses("teselo view still.tmx", "no screen: there is only /dev/fb1")
        self.assertIn("no screen: there is only /dev/fb1", self.vm.run("teselo info"))

    def test_the_fbdev_example(self):
        self.addCleanup(self.vm.run, "chvt 2; chvt 1")
        self.start("fbdev /dev/fb0 still.tmx")
        self.assertEqual(self.status(), 0, self.log())
        self.assert_shows()

    @on("bochs")
    def test_the_scrolling_example(self):
        self.start("scroll still.tmx")
        self.scroll_to_the_end()
        self.vm.press("esc")
        self.assertEqual(self.status(), 0)

    @on("cirrus")
    def test_an_idle_view_sleeps(self):
        self.view()
        self.assert_shows()
        count = f"awk '/^voluntary/ {{n += $2}} END {{print n}}' /proc/{self.pid}/task/*/status"
        before, after = map(int, self.vm.run(f"sleep 1; {count}; sleep 3; {count}").split())
        self.assertLessEqual(after - before, 3)
