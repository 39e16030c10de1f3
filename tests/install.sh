#!/bin/sh
# Usage: install.sh BINDIR LIBDIR PKGCONFIGDIR EXAMPLESDIR
# Tries an installation from an empty folder: the demo, the examples and the tutorial's commands.
# shellcheck disable=SC2046,SC2086
set -eu

teselo=$1/teselo lib=$2 examples=$4
export LD_LIBRARY_PATH="$lib" PKG_CONFIG_PATH="$3${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"
source=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$teselo" render --size 320x240 -o demo.png
for example in "$examples"/*.c; do
    $CC -std=gnu23 -Wall -Wextra -Werror "$example" $($PKG_CONFIG --cflags --libs teselo) \
        -o "$(basename "$example" .c)"
done
ln -s "$source/assets" "$source/doc" .
sed -n '/^```sh/,/^```/{/^```/!p;}' doc/tutorial.md | PATH=$1:$PATH sh -ex
./blit demo.png first.png

if [ -f "$lib/libteselo.so" ]; then
    readelf -d blit | grep -q 'NEEDED.*\[libteselo\.so\.[0-9]*\]'
    if nm -D --defined-only "$lib/libteselo.so" | grep -v ' teselo_.*@TESELO_\| A TESELO_'; then
        echo 'The library exports names that are not public, or have no version.'
        exit 1
    fi
fi
if [ -f "$lib/libteselo.a" ]; then
    $CC -std=gnu23 "$examples/blit.c" -o blit-static \
        $($PKG_CONFIG --static --cflags --libs teselo | sed 's/-lteselo/-l:libteselo.a/')
    ./blit-static demo.png second.png
    cmp first.png second.png
fi
echo 'The installation works.'
