#!/usr/bin/env python3
"""Usage: run.py [FUZZER SECONDS [TARGET...]]

Without arguments, replays the seeds and the inputs in found/. With a libFuzzer build, fuzzes each
target for that long. Either way the work is kept in tests/fuzz/work, below the current folder.
"""

import os
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True

from seeds import TARGETS, write, write_files

FOUND = Path(__file__).resolve().with_name("found")
WORK = Path("tests/fuzz/work").resolve()


def prepare(target):
    """Gives the target's environment and its seeds."""
    replaced, opened, seeds = TARGETS[target]
    write_files(WORK / "files")
    names = {"FUZZ_FILES": str(WORK / "files"), "FUZZ_INPUT": replaced, "FUZZ_OPEN": opened}
    paths = [write(WORK / target / f"seed-{i}", seed) for i, seed in enumerate(seeds)]
    return {**os.environ, **names}, paths


def replay(target):
    """Every seed must be drawn, or else fuzzing would never get past the reader."""
    environment, seeds = prepare(target)
    result = subprocess.run(
        ["tests/fuzz/replay", *seeds, *sorted(FOUND.glob(f"{target}-*"))],
        env={**environment, "FUZZ_VERBOSE": "1"},
        stdout=subprocess.PIPE,
        text=True,
        timeout=120,
        check=False,
    )
    print(result.stdout, end="", flush=True)
    return result.returncode == 0 and all(f"drawn {seed}\n" in result.stdout for seed in seeds)


def fuzz(fuzzer, seconds, target):
    environment, _ = prepare(target)
    # Valid files may ask for gigabytes. Such an allocation is to fail, as on a small machine.
    environment["ASAN_OPTIONS"] = "allocator_may_return_null=1:max_allocation_size_mb=64"
    options = f"-max_total_time={seconds} -max_len=4096 -timeout=60 -rss_limit_mb=1500"
    options += " -malloc_limit_mb=1000000 -verbosity=0 -print_final_stats=1"
    print(f"== {target}", flush=True)
    command = [fuzzer, *options.split(), f"-artifact_prefix={WORK / target}-", WORK / target]
    return subprocess.run(command, env=environment, check=False).returncode == 0


def main(fuzzer=None, seconds=600, *chosen):
    passed = [fuzz(fuzzer, seconds, name) if fuzzer else replay(name) for name in chosen or TARGETS]
    sys.exit(not all(passed))


main(*sys.argv[1:])
