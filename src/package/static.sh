#!/bin/sh
# Usage: static.sh SOURCE ARCHITECTURE
# Builds teselo-ARCHITECTURE in the current folder, from Debian's static libraries.
set -eu

source=$1 name=teselo-$2
case $2 in
x86_64) debian=amd64 triplet=x86_64-linux-gnu ;;
aarch64) debian=arm64 triplet=aarch64-linux-gnu ;;
armhf) debian=armhf triplet=arm-linux-gnueabihf ;;
*) echo "static.sh: the architectures are x86_64, aarch64 and armhf" >&2 && exit 2 ;;
esac
root=$PWD/variants/$name/sysroot/$debian

"$source/.ci/sysroot" "variants/$name/sysroot" "$debian"
cd "variants/$name"
# Debian has no static HarfBuzz or raqm, so there is no text.
[ -f Makefile ] || "$source/.ci/cross-configure" "$root" "$triplet" --without-text --without-sdl2 \
    --with-jpeg --with-zstd --with-pcre2 CFLAGS="${STATIC_CFLAGS:--O2}"
${MAKE:-make} teselo teselo_LDFLAGS=-all-static
if readelf -l teselo | grep INTERP; then
    echo "static.sh: $name is not static" >&2
    exit 1
fi
"$triplet-strip" -o "../../$name" teselo
