#!/bin/sh
# Other libraries must draw the benchmark's scenes and blits with the same pixels as Teselo.
set -eu

found=
for package in sdl2 sdl3 pixman-1 allegro; do
    if "$PKG_CONFIG" --exists $package; then found=yes; fi
done
if [ -z "$found" ]; then
    echo "skipped: none of SDL2, SDL3, pixman and Allegro 4 is installed"
    exit 77
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

race() {
    python3 -B "$TESELO_SOURCE/tests/bench/run.py" --output "$scratch/bench" \
        --size 333x201 --buffers 3 --frames 2 "$@"
}

race --seed 2 'map-[136]*' jumble-32 parallax isometric translucent animated world 'blit-*-32*'
race --seed 3 --format rgb565 map-32 lace-32 translucent blit-keyed-64-clipped blit-alpha-16-clipped
race --seed 4 zooms damage paging
python3 -c 'import sys, xml.dom.minidom as dom; dom.parse(sys.argv[1])' "$scratch/bench.svg"
