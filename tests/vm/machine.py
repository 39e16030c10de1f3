"""A virtual machine with real kernel drivers: its shell, its screen and its keyboard."""

import base64
import json
import os
import re
import shlex
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from kernel import Unavailable, fetch, output
from pictures import BUILD, PATIENCE, Picture

PROGRAMS = """teselo tests/vm/teselo-faulty tests/vm/gadget doc/examples/scroll doc/examples/fbdev
    doc/examples/kiosk doc/examples/platform doc/examples/route"""

# For each driver: QEMU's device, the kernel's module and the connector.
DRIVERS = {
    "virtio": ("virtio-gpu-pci,max_outputs=2", "virtio_gpu", "Virtual-1"),
    "bochs": ("bochs-display", "bochs", "Virtual-1"),
    "cirrus": ("cirrus-vga", "cirrus", "VGA-1"),
}


def install_program(root, name):
    """Copies a program and its libraries. In a shared build, libtool hides it behind a script."""
    hidden = (BUILD / name).parent / ".libs" / Path(name).name
    program = hidden if hidden.exists() else BUILD / name
    shutil.copy(program, root / "usr/bin")
    listing = output("ldd", program, env={**os.environ, "LD_LIBRARY_PATH": str(BUILD / ".libs")})
    for library in map(Path, re.findall(r"(/.*) \(0x", listing)):
        target = root / ("lib64" if library.name.startswith("ld-") else "lib") / library.name
        if not target.exists():
            shutil.copy(library, target)


def pack_initramfs(folder, kernel, content):
    root = folder / "root"
    shutil.copytree(kernel / "lib", root / "lib", symlinks=True)
    shutil.copytree(content, root / "content", symlinks=True)
    for name in ("bin", "usr/bin", "lib64"):
        (root / name).mkdir(parents=True)
    shutil.copy(shutil.which("busybox"), root / "bin")
    shutil.copy(Path(__file__).with_name("init"), root)
    for name in PROGRAMS.split():
        install_program(root, name)
    output("sh", "-ec", "chmod -R a+rX .; find . | cpio -o -H newc -R 0:0 >../initramfs", cwd=root)
    shutil.rmtree(root)
    return folder / "initramfs"


class Machine:
    """It keeps its files in `folder`."""

    def __init__(self, driver, folder):
        for tool in ("qemu-system-x86_64", "busybox", "cpio", "convert"):
            if not shutil.which(tool):
                raise Unavailable(f"{tool} is not installed")
        if os.uname().machine != "x86_64":
            raise Unavailable("the guest is x86-64, and this build is not")
        self.kernel = fetch(Path(os.environ.get("TESELO_VM_CACHE", BUILD / "tests/vm/cache")))
        self.driver, self.folder, self.connector = driver, folder, DRIVERS[driver][2]

    @contextmanager
    def boot(self, content):
        """The guest has a copy of the folder `content` as /content."""
        with self.power_on(pack_initramfs(self.folder, self.kernel, content)):
            self.answer()
            yield

    @contextmanager
    def power_on(self, initramfs):
        device, module, _ = DRIVERS[self.driver]
        (self.serial, serial), (monitor, qmp) = socket.socketpair(), socket.socketpair()
        options = f"""-accel tcg -cpu max -m 512 -nodefaults -nic none -vga none -display none
            -no-reboot -device {device},id=card -device virtio-keyboard-pci
            -device virtio-tablet-pci -serial file:kernel.log
            -chardev socket,id=shell,fd={serial.fileno()} -serial chardev:shell
            -chardev socket,id=qmp,fd={qmp.fileno()} -mon chardev=qmp,mode=control"""
        arguments = f"""console=ttyS0 quiet panic=-1 mitigations=off cryptomgr.notests
            no_timer_check vt.global_cursor_default=0 video={self.connector}:640x480 driver={module}
            video=Virtual-2:800x600,panel_orientation=left_side_up"""
        with serial, qmp:
            process = subprocess.Popen(
                ["qemu-system-x86_64", *options.split(), "-kernel", self.kernel / "vmlinuz"]
                + ["-initrd", initramfs]
                + ["-append", " ".join(arguments.split())],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                pass_fds=[serial.fileno(), qmp.fileno()],
            )
        with process, self.serial, monitor, monitor.makefile("rw") as self.monitor:
            try:
                self.serial.settimeout(3 * PATIENCE)
                self.qmp("qmp_capabilities")
                yield
            finally:
                process.kill()

    def kernel_log(self):
        return (self.folder / "kernel.log").read_text(errors="replace")

    def qmp(self, command, **arguments):
        print(json.dumps({"execute": command, "arguments": arguments}), file=self.monitor)
        self.monitor.flush()
        while True:
            reply = json.loads(self.monitor.readline())
            if "error" in reply:
                raise RuntimeError(reply["error"]["desc"])
            if "return" in reply:
                return reply["return"]

    def answer(self):
        data = b""
        while data.count(b"\x1e") < 2:
            more = self.serial.recv(65536)
            if not more:
                raise RuntimeError(f"the machine has stopped:\n{self.kernel_log()}")
            data += more
        text, status, _ = data.decode(errors="replace").split("\x1e")
        return int(status), text

    def attempt(self, command):
        """Runs one line of shell as root, without a terminal. Gives its status and its output."""
        assert "\n" not in command
        self.serial.sendall(command.encode() + b"\n")
        return self.answer()

    def run(self, command):
        """Likewise, for a command that must succeed. Gives its output."""
        status, text = self.attempt(command)
        assert status == 0, f"{command}: status {status}: {text}"
        return text

    def write(self, path, data):
        """Replaces a file's content. The line is slow: large files belong in /content."""
        self.run(f"echo '{base64.b64encode(data).decode()}' | base64 -d >{shlex.quote(path)}")

    def screen(self, head=0):
        self.qmp("screendump", filename="screen.ppm", device="card", head=head)
        return Picture.from_ppm((self.folder / "screen.ppm").read_bytes())

    def send(self, kind, **data):
        self.qmp("input-send-event", events=[{"type": kind, "data": data}])

    def key(self, name, down):
        """The names are QEMU's, such as "a", "right", "esc" and "ctrl"."""
        self.send("key", down=down, key={"type": "qcode", "data": name})

    def press(self, *names):
        """Presses keys together, and lets go."""
        for name in names:
            self.key(name, True)
        for name in reversed(names):
            self.key(name, False)

    def plug_screen(self, status, connector=None):
        """The status is "on", "off" or "detect"."""
        folder = f"/sys/class/drm/card1-{connector or self.connector}"
        event = "change 00000000-0000-0000-0000-000000000000 HOTPLUG=1"
        self.run(f"echo {status} >{folder}/status && echo {event} >/sys/class/drm/card1/uevent")
