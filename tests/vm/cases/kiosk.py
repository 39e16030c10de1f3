"""A kiosk on a real driver: locked keys, reloads, blanking, and a visit by touch."""

import json
import shutil
import subprocess

from harness import MachineTest, on
from input import TOUCHSCREEN, finger
from pictures import eventually

MANIFEST = """[world ground]
format = tiled
maps = ground.tmx

[world upper]
format = tiled
maps = upper.tmx
"""
SETTINGS = """[control]
socket = /tmp/control
[card]
font = font.ttf
[report]
taps = yes
[idle]
reset = 0
"""
KIOSK = "kiosk/kiosk.teselo --config kiosk/kiosk.ini"


def properties(**values):
    """In a name, "__" stands for a dot."""
    kinds = {"teselo__font": "file", "teselo__fill": "color"}
    items = (
        f'<property name="{name.replace("__", ".")}" type="{kinds.get(name, "string")}"'
        f' value="{value}"/>'
        for name, value in values.items()
    )
    return f"<properties>{''.join(items)}</properties>"


def box(number, name, x, y, inside):
    return f'<object id="{number}" name="{name}" x="{x}" y="{y}" width="40" height="40">{inside}</object>'


def floor(plan, name, route=False, label="Exit"):
    """The plan with a room, a route, a label and a button."""
    room = properties(
        teselo__title="Library", teselo__title__fr="Bibliothèque", teselo__show="route"
    )
    stairs = properties(teselo__fill="#ff00c000", teselo__world="upper")
    text = properties(teselo__font="font.ttf", text__fr="Sortie") + f"<text>{label}</text>"
    button = properties(teselo__fill="#ff0000ff", teselo__language="fr")
    layers = f"""<objectgroup>{box(1, f"{name}-room", 270, 250, room)}{box(2, "", 270, 130, text)}
        </objectgroup>
        <objectgroup name="route" visible="{int(route)}">{box(3, "stairs", 280, 200, stairs)}
        </objectgroup>
        <objectgroup>{properties(teselo__pin="topright")}{box(4, "french", 760, 0, button)}
        </objectgroup></map>"""
    tint = 'tintcolor="#80ff80"' if name == "upper" else ""
    return plan.replace("<layer", f"<layer {tint}").replace("</map>", layers)


class Kiosk(MachineTest):
    @classmethod
    def add_content(cls, folder):
        plan = (folder / "still.tmx").read_text()
        bundle = folder / "kiosk"
        bundle.mkdir()
        shutil.copy(folder / "noise.png", bundle)
        font = subprocess.check_output(["fc-match", "-f", "%{file}", "DejaVu Sans"], text=True)
        shutil.copy(font, bundle / "font.ttf")
        for name, text in {
            "kiosk.teselo": MANIFEST,
            "kiosk.ini": SETTINGS,
            "ground.tmx": floor(plan, "ground"),
            "upper.tmx": floor(plan, "upper"),
            # What the screen should come to show.
            "ground-route.tmx": floor(plan, "ground", route=True),
            "upper-route.tmx": floor(plan, "upper", route=True),
            "upper-french.tmx": floor(plan, "upper", route=True, label="Sortie"),
        }.items():
            (bundle / name).write_text(text, encoding="utf-8")

    def control(self, words):
        return json.loads(self.wait_for(f"teselo control /tmp/control {words}"))

    def test_overwritten_files_a_failed_reload_and_then_another_world(self):
        self.vm.run("rm -rf /tmp/kiosk /tmp/control; cp -r /content/kiosk /tmp; chown -R kiosk /tmp/kiosk")
        self.view(KIOSK.replace("kiosk/", "/tmp/kiosk/"), user="kiosk", terminal=False)
        self.assert_shows("kiosk/ground.tmx")
        self.vm.run("cd /tmp/kiosk; for file in *.tmx *.png *.ttf; do echo cut >$file; done")
        self.vm.run(f"kill -USR1 {self.pid}")
        self.wait_for_log("not reloaded, the old content stays")
        self.assert_shows("kiosk/ground.tmx")
        self.control("world upper")
        self.assert_shows("kiosk/upper.tmx")
        self.vm.run("cd /tmp/kiosk; cp /content/kiosk/* .; cp upper-french.tmx upper.tmx")
        self.control("reload")
        self.assert_shows("kiosk/upper-french.tmx")

    def test_keys_neither_quit_nor_switch_until_the_settings_allow_it(self):
        self.vm.write("/tmp/keys.ini", b"")
        self.view("still.tmx --config /tmp/keys.ini")
        self.assert_shows()
        for keys in (["esc"], ["q"], ["ctrl", "c"], ["ctrl", "alt", "f2"]):
            self.vm.press(*keys)
        self.hold("right")
        self.assert_shows("still.tmx --at 160,0")
        self.assertEqual(self.vm.run("cat /sys/class/tty/tty0/active"), "tty1\n")
        self.vm.write("/tmp/keys.ini", b"[input]\nquit = yes\nswitch-vt = yes\n")
        self.vm.run(f"kill -USR1 {self.pid}")
        self.wait_for_log("reloaded still.tmx")
        self.switch_to(2)
        self.vm.run("chvt 1")
        self.assert_shows("still.tmx --at 160,0")
        self.vm.press("esc")
        self.assertEqual(self.status(), 0)

    @on("cirrus")
    def test_it_waits_for_a_screen_and_blanks_it(self):
        self.addCleanup(self.vm.plug_screen, "detect")
        self.vm.plug_screen("off")
        self.view(KIOSK)
        self.assertIsNone(self.control("status")["screen"])
        self.control("world upper")
        self.vm.plug_screen("detect")
        self.assert_shows("kiosk/upper.tmx")
        power = f"/sys/class/drm/card1-{self.vm.connector}/dpms"
        self.control("blank")
        self.wait_for(f"grep -x Off {power}")
        self.vm.press("shift")
        self.wait_for(f"grep -x On {power}")
        self.assert_shows("kiosk/upper.tmx")

    def test_a_calibration_matrix_corrects_touches(self):
        self.vm.write("/tmp/mirror.ini", b"[input]\ncalibration = -1 0 1 0 0.5 0\n")
        self.view("still.tmx --config /tmp/mirror.ini")
        self.assert_shows()
        self.plug("touch", TOUCHSCREEN).send(finger(0, 400, 600), finger(0, 500, 480))
        self.assert_shows("still.tmx --at 50,30")

    def visit(self, turned):
        width, size = (480, "480x640") if turned else (640, "640x480")
        turn = f"--rotate {90 * turned}"

        def at(slot, x, y):
            return finger(slot, 1279 - 2 * y, 2 * x) if turned else finger(slot, 2 * x, 2 * y)

        def lift(slot):
            return f"ABS_MT_SLOT {slot} ABS_MT_TRACKING_ID -1"

        def zoomed(name):
            return self.picture(f"kiosk/{name}.tmx {turn} --zoom 2 --at 100,100", size)

        def assert_card_on(name):
            """Either way up, the card is at the panel's left. Gives the screen, once at rest."""

            def only_card(screen):
                left, _, across, down = zoomed(name).difference(screen) or (0, 0, 0, 0)
                return left + across < 280 and across > 40 and down > 40

            self.assert_screen(True, seen=only_card)
            eventually(lambda: not self.control("status")["moving"])
            return self.vm.screen()

        self.view(f"{KIOSK} {turn} --at 0,0")
        self.assert_shows(f"kiosk/ground.tmx {turn} --at 0,0", size)
        touch = self.plug("touch", TOUCHSCREEN)
        touch.send(at(0, 150, 200), at(1, 250, 200), at(0, 100, 200), at(1, 300, 200))
        touch.send(lift(0), lift(1))
        self.assert_screen(zoomed("ground"))
        touch.send(at(0, 360, 320), lift(0))
        assert_card_on("ground-route")
        touch.send(at(0, 400, 240), lift(0))
        english = assert_card_on("upper-route")
        touch.send(at(0, width - 20, 20), lift(0))
        self.assertLess(english.difference(assert_card_on("upper-french"))[0], 100)
        touch.send(at(0, 330, 420), lift(0))
        self.assert_screen(zoomed("upper-french"))
        taps = [json.loads(line)["hotspot"] for line in self.log().splitlines() if line[0] == "{"]
        self.assertEqual(taps, ["ground-room", "stairs", "french", None])

    def test_a_visit_upright(self):
        self.visit(turned=False)

    @on("cirrus")
    def test_a_visit_turned(self):
        self.visit(turned=True)
