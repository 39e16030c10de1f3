"""Boots a machine once, and runs in it every case of the files cases/*.py that suits its driver."""

import shlex
import sys
import tempfile
import unittest
from contextlib import contextmanager
from pathlib import Path

from kernel import Unavailable
from machine import DRIVERS, Machine
from pictures import BUILD, eventually, render, write_maps

SKIPPED = 77


def on(*drivers):
    """Chooses the drivers for a case. Emulation is slow, so the default is virtio alone."""

    def mark(case):
        case.drivers = drivers
        return case

    return mark


on_every_driver = on(*DRIVERS)


class Gadget:
    """An input device in the guest. gadget.c describes its codes and its events."""

    def __init__(self, machine, name, codes):
        self.machine, self.base = machine, f"/run/{name}"
        machine.run(f"rm -f {self.base}.*; mkfifo {self.base}.in")
        command = f"gadget {codes} <>{self.base}.in >{self.base}.node 2>&1"
        self.pid = machine.run(f"{command} & echo $!").strip()
        self.node = eventually(lambda: machine.attempt(f"grep dev {self.base}.node")[1]).strip()

    def send(self, *reports):
        """A report is such as "ABS_X 3 BTN_TOUCH 1"."""
        events = " ".join(f"{report} SYN_REPORT 0" for report in reports)
        self.machine.run(f"echo {events} >{self.base}.in")

    def unplug(self):
        if self.pid:
            self.machine.run(f"kill {self.pid}; while [ -e {self.node} ]; do sleep 0.05; done")
        self.pid = None


class MachineTest(unittest.TestCase):
    """A case finds VT 1 in front and no program running, and leaves all else as it found it."""

    vm = None
    content = None  # The host's copy of /content, where programs run.

    @classmethod
    def add_content(cls, folder):
        """A class may put files of its own into /content before the machine boots."""

    def start(self, command, user="root", terminal=True):
        """Starts a program, on VT 1 or else as a service would, and gives its process id."""
        inner = f"cd /content; echo $$ >/tmp/pid; exec env {command}"
        line = f"su {user} -c {shlex.quote(inner)} >/tmp/log 2>&1; echo $? >/tmp/status"
        launch = "echo {} >/run/console" if terminal else "setsid sh -c {} >/dev/null 2>&1 &"
        self.vm.run(f"rm -f /tmp/pid /tmp/status; {launch.format(shlex.quote(line))}")
        self.addCleanup(self.kill)
        self.pid = int(self.wait_for("grep . /tmp/pid"))
        return self.pid

    def view(self, words="still.tmx", **more):
        return self.start(f"teselo view {words}", **more)

    def kill(self):
        self.vm.attempt("[ -e /tmp/status ] || kill -KILL $(cat /tmp/pid)")
        self.status()

    def status(self):
        """Waits for the program to end."""
        return int(self.wait_for("grep . /tmp/status"))

    def log(self):
        return self.vm.run("cat /tmp/log")

    def wait_for(self, command):
        """Repeats a command until it succeeds, and gives its output."""
        status, text = eventually(lambda: self.vm.attempt(command), lambda answer: not answer[0])
        self.assertEqual(status, 0, f"{command}: {text}\n{self.vm.attempt('cat /tmp/log')[1]}")
        return text

    def wait_for_log(self, words):
        self.wait_for(f"grep -qF {shlex.quote(words)} /tmp/log")

    def picture(self, words="still.tmx", size="640x480"):
        return render(self.content, "--size", size, *shlex.split(words))

    def assert_screen(self, expected, head=0, seen=lambda screen: screen):
        """Waits until the screen, or what `seen` makes of it, is as expected."""
        screen = eventually(lambda: self.vm.screen(head), lambda now: seen(now) == expected)
        if seen(screen) != expected:
            path = BUILD / f"tests/vm/{self.vm.driver}-{self._testMethodName}.png"
            screen.save(path)
            self.fail(f"{seen(screen)} is not {expected}; see {path}\n{self.log()}")

    def assert_shows(self, words="still.tmx", size="640x480", head=0):
        """Waits until the screen equals what 'teselo render' draws."""
        self.assert_screen(self.picture(words, size), head)

    def assert_refuses(self, command, cause):
        status, text = self.vm.attempt(f"cd /content; {command}")
        self.assertEqual(status, 1, text)
        self.assertRegex(text, rf"\Ateselo: .*{cause}.*\n\Z")

    def hold(self, key):
        self.vm.key(key, True)
        self.addCleanup(self.vm.key, key, False)

    def switch_to(self, number):
        self.addCleanup(self.vm.run, "chvt 1")
        self.vm.press("ctrl", "alt", f"f{number}")
        self.wait_for(f"grep -qx tty{number} /sys/class/tty/tty0/active")

    def plug(self, name, codes):
        """Adds an input device, and waits until the program has opened it."""
        gadget = Gadget(self.vm, name, codes)
        self.addCleanup(gadget.unplug)
        self.wait_for(f"ls -l /proc/{self.pid}/fd | grep -q '{gadget.node}$'")
        return gadget


@contextmanager
def booted(driver, classes):
    with tempfile.TemporaryDirectory() as name:
        content = MachineTest.content = Path(name, "content")
        content.mkdir()
        try:
            machine = Machine(driver, Path(name))
        except Unavailable as reason:
            print(f"skipped: {reason}")
            sys.exit(SKIPPED)
        write_maps(content)
        for each in classes:
            each.add_content(content)
        with machine.boot(content):
            MachineTest.vm = machine
            yield machine


def flatten(suite):
    for item in suite:
        yield from flatten(item) if isinstance(item, unittest.TestSuite) else [item]


def main(driver):
    """Arguments, if any, choose the cases whose names contain one of them."""
    found = unittest.defaultTestLoader.discover(str(Path(__file__).with_name("cases")), "*.py")
    cases = [
        case
        for case in flatten(found)
        if driver in getattr(getattr(case, case._testMethodName), "drivers", ["virtio"])
        and any(word in case.id() for word in sys.argv[1:] or [""])
    ]
    with booted(driver, {type(case) for case in cases if isinstance(case, MachineTest)}) as machine:
        # A failure takes long, and may leave the machine in any state.
        runner = unittest.TextTestRunner(verbosity=2, failfast=True)
        result = runner.run(unittest.TestSuite(cases))
        print(machine.kernel_log())
    sys.exit(not cases or not result.wasSuccessful())
