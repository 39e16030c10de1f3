"""Debian's kernel, unpacked into a cache and never installed."""

import fcntl
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

PACKAGE = os.environ.get("TESELO_VM_KERNEL", "linux-image-amd64")
# The whole package would take 400 MB.
PARTS = """*/vmlinuz-* */modules.builtin* */modules.order */drm/drm*.ko* */drm/tiny/* */drm/ttm/*
    */drm/vgem/* */drm/virtio/* */drivers/virtio/* */input/evdev.ko* */uinput.ko* */vfb.ko*"""


class Unavailable(Exception):
    """This machine cannot run the tests."""


def output(*words, **more):
    return subprocess.run(words, check=True, capture_output=True, text=True, **more).stdout


def download(folder):
    try:
        name = re.search(r"Depends: (linux-image-\S+)", output("apt-cache", "depends", PACKAGE))
        output("apt-get", "download", name[1] if name else PACKAGE, cwd=folder)
    except (OSError, subprocess.CalledProcessError) as error:
        cause = getattr(error, "stderr", None) or str(error)
        raise Unavailable(f"Debian's {PACKAGE} cannot be had: {cause.strip()}") from error
    return next(folder.glob("*.deb"))


def unpack(package, folder):
    with subprocess.Popen(["dpkg-deb", "--fsys-tarfile", package], stdout=subprocess.PIPE) as tar:
        output("tar", "-x", "--wildcards", *PARTS.split(), stdin=tar.stdout, cwd=folder)
    package.unlink()
    if not (folder / "lib").exists():
        (folder / "usr/lib").rename(folder / "lib")
    image = next(folder.glob("boot/vmlinuz-*"))
    image.rename(folder / "vmlinuz")
    output(shutil.which("depmod") or "/sbin/depmod", "-b", folder, image.name.split("-", 1)[1])


def fetch(cache):
    """Gives a folder with vmlinuz and lib/modules."""
    kernel = cache / PACKAGE
    cache.mkdir(parents=True, exist_ok=True)
    with open(cache / "lock", "wb") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not kernel.exists():
            with tempfile.TemporaryDirectory(dir=cache) as draft:
                folder = Path(draft, "kernel")
                folder.mkdir()
                unpack(download(folder), folder)
                folder.rename(kernel)
    return kernel
