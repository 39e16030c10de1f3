"""make bench: measures Teselo beside other libraries, and against its own goals.

Each NAME is a group or a name from --list, in which * and ? are wildcards. Without one, everything
is measured and written to bench.md, bench.svg and bench.json. Run it in the build folder.
"""

import argparse
import fnmatch
import json
import os
import shlex
import subprocess
import sys
from collections import namedtuple
from functools import partial
from pathlib import Path

import chart
import files
import goals
import tables

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parent.parent

# The pkg-config package of each peer, with its source and flags.
PEERS = {
    "sdl2": ["sdl.c"],
    "sdl3": ["sdl.c", "-DPEER_SDL3"],
    "pixman-1": ["pixman.c"],
    "allegro": ["allegro.c"],
}

# Options that mean what they do to `teselo bench`.
PASSED_ON = {
    "size": "WxH", "format": "xrgb8888|rgb565", "buffers": "N", "seed": "N", "frames": "N",
    "threads": "N", "scroll": "DX,DY",
}

# The scenes are raced again under each of these: a title, options, and how many frames are timed.
CONDITIONS = {
    "hot": ("Hot buffers", ["--buffers=2"], 50),
    "small": ("800×480", ["--size=800x480"], 100),
    "large": ("3840×2160", ["--size=3840x2160"], 25),
    "rgb565": ("RGB565", ["--format=rgb565"], 50),
}
LOWER_TIERS = {"avx512": ["avx2", "sse2"], "avx2": ["sse2"]}
SHORT_RACE = "--frames=50"

# A table, and for each of its rows a summary and a function that measures it.
Group = namedtuple("Group", "title table entries")


def parse_arguments():
    parser = argparse.ArgumentParser(prog="make bench BENCH_ARGS=", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--list", action="store_true", help="name what can be measured")
    parser.add_argument("--hot", dest="buffers", action="store_const", const="2",
                        help="two buffers, not a ring larger than the cache")
    parser.add_argument("--tier", choices=("scalar", "sse2", "avx2", "avx512", "neon"),
                        help="Teselo's kernels (default: the best that the CPU has)")
    for name, placeholder in PASSED_ON.items():
        parser.add_argument("--" + name, metavar=placeholder, help="as for teselo bench")
    parser.add_argument("--peers", default=",".join(PEERS), metavar="LIST",
                        help="pkg-config packages (default: %(default)s)")
    parser.add_argument("--output", metavar="STEM", help="write STEM.md, STEM.svg and STEM.json")
    arguments = parser.parse_intermixed_args()
    arguments.peers = [package for package in arguments.peers.split(",") if package]
    if not set(arguments.peers) <= set(PEERS):
        parser.error("the peers are " + ", ".join(PEERS))
    if not arguments.names and not arguments.output:
        arguments.output = "bench"
    return arguments


def pkg_config(*words):
    answer = subprocess.run([os.environ.get("PKG_CONFIG", "pkg-config"), *words],
                            capture_output=True, text=True)
    return shlex.split(answer.stdout)


def build_peer(package, version):
    """Returns the path of a peer's module, which is built unless it is up to date."""
    source, *flags = PEERS[package]
    source = HERE / "peers" / source
    module = files.MEASURE.parent / f"{package}-{version}.so"
    if not module.exists() or any(module.stat().st_mtime < path.stat().st_mtime
                                  for path in (source, HERE / "peer.h", files.MEASURE)):
        subprocess.run([
            *shlex.split(os.environ.get("PEER_CC", "cc -O2")), "-std=gnu23", "-shared", "-fPIC",
            *flags,
            *(f"-I{SOURCE / folder}" for folder in ("include", "src", "tests")), source,
            "-o", module, *pkg_config("--cflags", "--libs", package),
            *(f"-Wl,-rpath,{folder}" for folder in pkg_config("--variable=libdir", package)),
        ], check=True)
    return str(module)


def find_peers(packages):
    """Returns the versions of the peers that are installed, and tells measure where they are."""
    versions = {package: version for package in packages
                for version in pkg_config("--modversion", package)}
    os.environ["TESELO_PEERS"] = ":".join(build_peer(*peer) for peer in versions.items())
    return versions


def ask(*command, **environment):
    return json.loads(subprocess.check_output(command, env={**os.environ, **environment}))


def corpus_entries(options):
    corpus = os.environ.get("TESELO_CORPUS")
    return {str(path.relative_to(corpus).with_suffix("")):
            ("a map", partial(ask, files.MEASURE, path, SHORT_RACE, *options))
            for path in (sorted(Path(corpus).rglob("*.tmx")) if corpus else [])}


def catalogue(options, tier):
    """Returns the groups by name. Of two options the later one counts."""
    names = ask(files.MEASURE, "--list")

    def entries(kind, *words, program=(files.MEASURE,), **environment):
        return {name: (summary, partial(ask, *program, "--scene", name, *words, **environment))
                for name, (group, summary) in names.items() if group == kind}

    groups = {
        "scenes": Group("Scenes", tables.Scenes, entries("scenes", *options)),
        "corpus": Group("Public maps", tables.Corpus, corpus_entries(options)),
    }
    for name, (title, words, frames) in CONDITIONS.items():
        groups[name] = Group(title, tables.Scenes,
                             entries("scenes", f"--frames={frames}", *options, *words))
    for lower in LOWER_TIERS.get(tier, []):
        groups[lower] = Group(f"The {lower.upper()} tier", tables.Scenes,
                              entries("scenes", SHORT_RACE, *options, TESELO_CPU=lower))
    return {
        **groups,
        "start": Group("Loading and memory", tables.Starts, entries(
            "scenes", SHORT_RACE, *options, program=(files.TESELO, "bench", "--json"))),
        "zooms": Group("Fractional zoom", tables.Zooms,
                       entries("zooms", "--frames=100", *options)),
        "blits": Group("Single blits", tables.Blits, entries("blits", SHORT_RACE, *options)),
        "studies": Group("Studies", tables.Studies, {
            **entries("studies", *options),
            **{name: (study.__doc__, partial(files.run, study))
               for name, study in files.STUDIES.items()}}),
    }


def select(groups, patterns):
    """Drops the entries that no pattern names, and returns the group and name of each other one.

    A name that an earlier group has too is called GROUP/NAME.
    """
    paths = {}
    for key, group in groups.items():
        for name in group.entries:
            paths[f"{key}/{name}" if name in paths else name] = key, name
    chosen = set()
    for pattern in patterns or ["*"]:
        found = {path for path, (key, _) in paths.items()
                 if pattern == key or fnmatch.fnmatchcase(path, pattern)}
        if not found:
            sys.exit(f"nothing matches '{pattern}'; see --list (the corpus needs TESELO_CORPUS)")
        chosen |= found
    for path, (key, name) in paths.items():
        if path not in chosen:
            del groups[key].entries[name]
    return {path: place for path, place in paths.items() if path in chosen}


def measure_groups(groups, say):
    """Says each table as its rows come. Returns the results by group, and what failed."""
    results, failures = {}, []
    for key, group in groups.items():
        table = group.table(group.title, say)
        for name, (_, take) in group.entries.items():
            try:
                table.add(name, take())
            except subprocess.CalledProcessError:
                table.notes.append(f"{name} FAILED.")
                failures.append(f"{key}/{name}")
        table.finish()
        results[key] = table.results
    if results["scenes"] and results["corpus"]:
        say("\n" + tables.mean_lead("Lead on the scenes and the public maps",
                                    [*results["scenes"].values(), *results["corpus"].values()],
                                    goals.MEAN_LEADS["scenes"]))
    return results, failures


def describe_run(arguments):
    """Returns the machine and the tier, which is set for all that follows."""
    if arguments.tier:
        os.environ["TESELO_CPU"] = arguments.tier
    probe = ask(files.TESELO, "bench", "--json", "--scene=blit-opaque-256", "--frames=1",
                "--size=8x8", "--buffers=1")
    if arguments.tier not in (None, probe["tier"]):
        sys.exit(f"this CPU has no {arguments.tier}")
    return {key: probe[key] for key in ("version", "teselo", "tier", "machine")}


def main():
    arguments = parse_arguments()
    report = describe_run(arguments)
    groups = catalogue([f"--{name}={getattr(arguments, name)}" for name in PASSED_ON
                        if getattr(arguments, name)], report["tier"])
    chosen = select(groups, arguments.names)
    if arguments.list:
        for path, (key, name) in chosen.items():
            print(f"{key:9}{path:26} {groups[key].entries[name][0]}")
        return

    lines = []

    def say(text):
        lines.append(text)
        print(text, flush=True)

    report["peers"] = find_peers(arguments.peers)
    say("Teselo {teselo} on {cpu}, {cores} cores, governor {governor}, {compiler}."
        .format(**report, **report["machine"]))
    say("Peers: " + ", ".join(f"{package} {report['peers'].get(package, 'not found')}"
                              for package in arguments.peers) + ".")
    report["groups"], failures = measure_groups(groups, say)
    if arguments.output:
        outputs = {".md": "\n".join(lines) + "\n", ".json": json.dumps(report, indent=2) + "\n"}
        if report["groups"]["scenes"]:
            outputs[".svg"] = chart.draw(report["groups"]["scenes"])
        for suffix, text in outputs.items():
            Path(arguments.output + suffix).write_text(text, encoding="utf-8")
    if failures:
        sys.exit("failed: " + ", ".join(failures))


if __name__ == "__main__":
    main()
