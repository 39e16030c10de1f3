#!/bin/sh
# Usage: tests/unit/blit-instructions.sh QEMU PROGRAM
# Prints the instructions that each kernel executes for a pixel, loops and calls included.
# PROGRAM is a build of tests/unit/blit for QEMU's CPU, and TESELO_CPU picks the tier.
set -eu

jobs=$(mktemp)
trap 'rm -f "$jobs"' EXIT

# One line is logged for each instruction, and it ends with the name of the function.
QEMU_SINGLESTEP=1 QEMU_ONE_INSN_PER_TB=1 "$1" -d exec,nochain "$2" --trace 2>&1 >"$jobs" |
    awk -v jobs="$jobs" '
        $NF == "trace_mark" && last != $NF { inside = !inside; marks += inside }
        $NF != "trace_mark" && inside { count[marks]++ }
        { last = $NF }
        END {
            while ((getline <jobs) > 0)
                printf "%s %6.2f\n", $0, count[++job] / ($2 * $4)
            exit !job || job != marks
        }'
