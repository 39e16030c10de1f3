#!/bin/sh
# Usage: release-check.sh SOURCE CHECK
# One check of the package, in the folder variants/CHECK.
set -eu

source=$1 check=$2 make=${MAKE:-make}
bare='--without-zstd --without-pcre2 --without-jpeg --without-text --without-sdl2 --without-check'

# Builds for size, installs, and tries the result as a user would.
# shellcheck disable=SC2086
check_minimal() {
    "$source/configure" -q --enable-werror --prefix="$PWD/root" --disable-static $bare \
        CFLAGS='-Oz -flto=auto -fno-asynchronous-unwind-tables'
    $make install-strip
    $make installcheck
    size=$(wc -c <root/lib/libteselo.so)
    echo "The minimal library has $size bytes."
    [ "$size" -lt 400000 ]
}

# Debian's builds of the dependencies need glibc, so the result is linked but cannot be run.
# shellcheck disable=SC2086
check_musl() {
    export REALGCC=gcc
    triplet=$(gcc -print-multiarch)
    mkdir -p include
    for name in linux asm-generic "$triplet/asm" expat.h expat_external.h ini.h jansson.h \
        jansson_config.h xf86drm.h xf86drmMode.h zconf.h zlib.h; do
        ln -sf "/usr/include/$name" include
    done
    # musl's ioctl() takes an int, and the kernel's requests are unsigned.
    "$source/configure" -q --enable-werror --disable-static $bare CC=musl-gcc \
        CFLAGS='-O1 -Wno-sign-conversion' CPPFLAGS="-isystem $PWD/include"
    mkdir -p lib
    for name in drm png16 evdev expat jansson inih z; do
        ln -sf "/usr/lib/$triplet/lib$name.so" lib
    done
    $make libteselo.la LDFLAGS="-L$PWD/lib -Wl,-z,defs"
}

mkdir -p "variants/$check"
cd "variants/$check"
"check_$check"
