"""Gamepads, mice and touchscreens that come and go, and the demo's walker."""

from harness import MachineTest, on

GAMEPAD = "BTN_SOUTH ABS_X=-100:100 ABS_Y=-100:100 ABS_HAT0X=-1:1 ABS_HAT0Y=-1:1"
MOUSE = "BTN_LEFT REL_X REL_Y"
TOUCHSCREEN = """INPUT_PROP_DIRECT ABS_MT_SLOT=0:4 ABS_MT_TRACKING_ID=0:65535
    ABS_MT_POSITION_X=0:1279 ABS_MT_POSITION_Y=0:959""".replace("\n", "")


def finger(slot, x, y):
    position = f"ABS_MT_POSITION_X {x} ABS_MT_POSITION_Y {y}"
    return f"ABS_MT_SLOT {slot} ABS_MT_TRACKING_ID {slot} {position}"


class Input(MachineTest):
    def setUp(self):
        self.view()
        self.assert_shows()

    def assert_pointer(self, x, y, words="still.tmx"):
        self.assert_screen((x + 1, y + 1, 12, 17), seen=self.picture(words).difference)

    def test_a_gamepad_scrolls_and_lets_go_when_it_is_unplugged(self):
        pad = self.plug("pad", GAMEPAD)
        pad.send("ABS_X 100")
        self.assert_shows("still.tmx --at 160,0")
        pad.send("ABS_HAT0Y 1")
        self.assert_shows("still.tmx --at 160,120")
        pad.unplug()
        # Had the stick or the hat stayed where it was, these would only cancel it.
        self.plug("pad", GAMEPAD).send("ABS_HAT0X -1 ABS_HAT0Y -1")
        self.assert_shows()

    def test_the_first_finger_drags_and_a_silent_mouse_has_no_pointer(self):
        self.plug("mouse", MOUSE)
        touch = self.plug("touch", TOUCHSCREEN)
        touch.send(finger(0, 600, 600), finger(1, 100, 100))
        touch.send(finger(1, 900, 900), finger(0, 534, 558))
        self.assert_shows("still.tmx --at 33,21")
        touch.unplug()
        self.plug("touch", TOUCHSCREEN).send(finger(2, 20, 20), finger(2, 40, 20))
        self.assert_shows("still.tmx --at 23,21")

    @on("virtio", "cirrus")
    def test_a_mouse_has_a_pointer_that_leaves_no_trace(self):
        mouse = self.plug("mouse", MOUSE)
        for step in range(1, 4):
            mouse.send("REL_X 30 REL_Y -20")
            self.assert_pointer(320 + 30 * step, 240 - 20 * step)
        mouse.send("BTN_LEFT 1", "REL_X -50 REL_Y -9", "BTN_LEFT 0")
        self.assert_pointer(360, 171, "still.tmx --at 50,9")
        mouse.unplug()
        self.assert_shows("still.tmx --at 50,9")

    def test_a_tablet_and_a_touchpad_move_the_pointer(self):
        self.vm.send("abs", axis="x", value=8192)
        self.vm.send("abs", axis="y", value=16384)
        self.assert_pointer(160, 240)
        pad = self.plug("pad", "BTN_LEFT BTN_TOUCH BTN_TOOL_FINGER ABS_X=0:1199 ABS_Y=0:799")
        pad.send("BTN_TOUCH 1 ABS_X 500 ABS_Y 500", "ABS_X 540 ABS_Y 470", "BTN_TOUCH 0")
        self.assert_pointer(200, 210)

    def test_a_release_that_the_kernel_dropped_still_counts(self):
        keys = self.plug("keys", "KEY_RIGHT KEY_LEFT KEY_F")
        keys.send("KEY_RIGHT 1")
        self.assert_shows("still.tmx --at 160,0")
        self.vm.run(f"kill -STOP {self.pid}")
        keys.send("KEY_RIGHT 0", *["KEY_F 1", "KEY_F 0"] * 50, "KEY_LEFT 1")
        self.vm.run(f"sleep 0.5; kill -CONT {self.pid}")
        self.assert_shows()

    def test_the_power_button_is_left_to_the_system(self):
        buttons = self.plug("buttons", "KEY_POWER KEY_RIGHT")
        self.vm.run(f"cat {buttons.node} >/tmp/heard 2>/dev/null &")
        buttons.send("KEY_RIGHT 1")
        self.assert_shows("still.tmx --at 160,0")
        press = f"echo KEY_POWER 1 KEY_POWER 0 SYN_REPORT 0 >{buttons.base}.in"
        self.wait_for(f"{press}; [ -s /tmp/heard ]")


class Demo(MachineTest):
    @on("bochs")
    def test_the_walker_steps_through_the_portal(self):
        keep = self.picture("--world keep", "3200x1600")

        def shows_keep(screen):
            """Whether the top of the screen, where the walker is not, is a part of that world."""
            at = keep.rgb.find(screen.row(0))
            return at >= 0 and all(
                keep.rgb.startswith(screen.row(y), at + 3 * keep.width * y) for y in range(150)
            )

        self.view("--time 0")
        self.assert_shows("")
        self.assertFalse(shows_keep(self.vm.screen()))
        self.hold("right")
        self.assert_screen(True, seen=shows_keep)
