#!/bin/sh
# Installs what is missing, builds Teselo in build/, and runs it or its tests.
set -eu

top=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
build=$top/build
jobs=$(nproc)

build_packages='gcc make libc6-dev autoconf automake libtool pkg-config libdrm-dev libpng-dev
    libevdev-dev libexpat1-dev libjansson-dev libinih-dev zlib1g-dev libzstd-dev libpcre2-dev
    libjpeg-dev libfreetype-dev libraqm-dev libharfbuzz-dev libfontconfig-dev fonts-dejavu-core'
window_packages='libsdl2-dev'
test_packages='check g++ python3 imagemagick tiled qemu-system-x86 busybox-static cpio kmod
    xz-utils systemd xvfb xdotool libpixman-1-dev liballegro4-dev'

usage() {
    cat <<END
Usage: ./setup.sh run [ARGS...]          build, then 'teselo view ARGS...'
       ./setup.sh test                   build, then run the tests
       ./setup.sh prepare [PACKAGE...]   only install what the tests need, and these packages

CC and CONFIGURE_FLAGS are passed on to configure. The compiler must be GCC 16 or Clang 22, or later.
END
}

say() {
    printf '%s\n' "$*" >&2
}

die() {
    say "setup.sh: $*"
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
    if ! command -v apt-get >/dev/null; then
        say "This is not Debian or Ubuntu, so nothing is installed. You need the likes of: $*"
        return
    fi
    for package; do
        shift
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q ' installed$' ||
            set -- "$@" "$package"
    done
    [ $# -gt 0 ] || return 0
    say "Installing: $*"
    as_root apt-get -qq update || say 'Going on with the package lists as they are.'
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 install \
        --no-install-recommends --no-remove "$@" </dev/null >/dev/null ||
        die "could not install them; as root, run: apt-get install $*"
}

# Shows a step's output only if it fails.
quietly() {
    "$@" >"$build/setup.log" 2>&1 && return
    tail -n 30 "$build/setup.log" >&2
    die "the build failed; all of the output is in $build/setup.log"
}

generate_configure() {
    mkdir -p "$build"
    [ -f "$top/Makefile.in" ] || (cd "$top" && quietly autoreconf -i)
}

build_program() (
    say "Building in $build"
    generate_configure
    cd "$build"
    # An optional library that has been installed since the last time needs a new configure run.
    settings="$top ${CC-} ${CONFIGURE_FLAGS-} $(pkg-config --list-all 2>/dev/null | sort | cksum)"
    if [ ! -f Makefile ] || [ "$settings" != "$(cat setup.stamp 2>/dev/null)" ]; then
        # shellcheck disable=SC2086
        quietly ../configure --disable-shared ${CONFIGURE_FLAGS-}
        printf '%s\n' "$settings" >setup.stamp
    fi
    quietly make -j"$jobs"
)

# Takes the arguments of 'teselo view'.
render_instead() {
    size=1280x720
    previous=
    for word; do
        shift
        case $previous=$word in
        --mode=* | =--mode=*) size=${word#--mode=} previous= ;;
        --*) previous= ;;
        =--mode | =--device | =--connector | =--format | =--frames | =--scroll | =--threads)
            previous=$word ;;
        =--device=* | =--connector=* | =--format=* | =--frames=* | =--scroll=* | =--threads=*) ;;
        *) set -- "$@" "$word" ;;
        esac
    done
    "$build/teselo" render --size "${size%@*}" -o "$build/view.png" "$@"
    echo "There is no screen, so the view was drawn into $build/view.png"
}

run_view() {
    "$build/teselo" info --json | grep -q '"no_screen": "' || exec "$build/teselo" view "$@"
    # There may still be a desktop, or the arguments may be wrong: only 'view' can tell.
    status=0
    { complaint=$("$build/teselo" view "$@" 2>&1 >&3) || status=$?; } 3>&1
    [ -z "$complaint" ] || say "$complaint"
    printf '%s\n' "$complaint" | grep -q '^teselo: no screen: ' || exit $status
    render_instead "$@"
}

run_tests() {
    status=0
    rm -f "$build/test-suite.log"
    make -s -C "$build" -j"$jobs" check V=0 VERBOSE=1 || status=1
    [ -f "$build/test-suite.log" ] || die 'the tests could not be built'
    awk '/^# [A-Z]+: +[0-9]+$/ && !($2 in count) { count[$2] = $3 }
        END { printf "%d passed, %d failed, %d skipped\n", count["PASS:"] + count["XFAIL:"],
            count["FAIL:"] + count["XPASS:"] + count["ERROR:"], count["SKIP:"] }' \
        "$build/test-suite.log"
    exit $status
}

command=${1-}
[ $# = 0 ] || shift
# shellcheck disable=SC2086
case $command:$# in
run:*)
    [ -n "${DISPLAY-}${WAYLAND_DISPLAY-}" ] || window_packages=
    install_packages $build_packages $window_packages
    build_program
    run_view "$@"
    ;;
test:0)
    install_packages $build_packages $window_packages $test_packages
    build_program
    run_tests
    ;;
prepare:*)
    install_packages $build_packages $window_packages $test_packages "$@"
    generate_configure
    ;;
--help:0 | -h:0)
    usage
    ;;
*)
    usage >&2
    exit 2
    ;;
esac
