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
# Debian's cross compilers are too old, and only lend Clang their linker and libgcc.
[ "$2" = "$(uname -m)" ] && compiler=${CC:-gcc} || compiler="clang-22 --target=$triplet"
root=$PWD/variants/$name/sysroot/$debian

"$source/.ci/sysroot" "variants/$name/sysroot" "$debian"
cd "variants/$name"
# Debian has no static HarfBuzz or raqm, so there is no text.
[ -f Makefile ] || "$source/configure" -q --host="$triplet" CC="$compiler" \
    --build="$("$source/build-aux/config.guess")" --disable-shared --without-text --without-sdl2 \
    --with-jpeg --with-zstd --with-pcre2 MANIFEST_TOOL=: FILECMD=file CFLAGS="${STATIC_CFLAGS:--O2}" \
    CPPFLAGS="-isystem $root/usr/include -isystem $root/usr/include/$triplet" \
    LDFLAGS="-L$root/usr/lib/$triplet" \
    PKG_CONFIG="env PKG_CONFIG_SYSROOT_DIR=$root pkg-config --static" \
    PKG_CONFIG_LIBDIR="$root/usr/lib/$triplet/pkgconfig"
${MAKE:-make} teselo teselo_LDFLAGS=-all-static
if readelf -l teselo | grep INTERP; then
    echo "static.sh: $name is not static" >&2
    exit 1
fi
"$triplet-strip" -o "../../$name" teselo
