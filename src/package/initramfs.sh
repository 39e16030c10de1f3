#!/bin/sh
# Usage: initramfs.sh OUTPUT TESELO BUSYBOX CONTENT ARGUMENTS KERNEL_MODULES MODULES
# Packs a root file system that runs "teselo view ARGUMENTS" in a copy of the folder CONTENT.
# Both programs must be static. Each of the last four may be empty.
set -eu

output=$1 teselo=$2 busybox=$3 content=$4 arguments=$5 kernel=${6%/} modules=$7
PATH=$PATH:/sbin:/usr/sbin

die() {
    echo "initramfs.sh: $*" >&2
    exit 1
}

[ -f "$busybox" ] || die 'BUSYBOX must name a static busybox, such as that of busybox-static'
for program in "$teselo" "$busybox"; do
    ! readelf -l "$program" | grep -q INTERP || die "$program is not static"
done
[ -z "$modules" ] || [ -f "$kernel/modules.dep" ] ||
    die 'with MODULES, KERNEL_MODULES must name a folder such as /lib/modules/VERSION'

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/root
mkdir -p "$root/bin" "$root/content" "$root/dev" "$root/modules" "$root/proc" "$root/sys"
install "$teselo" "$root/bin/teselo"
install "$busybox" "$root/bin/busybox"
install "$(dirname "$0")/init" "$root/init"
[ -z "$content" ] || cp -RL "$content/." "$root/content"
printf '%s\n' "$arguments" >"$root/arguments"

# The modules are numbered in the order in which they must be loaded.
if [ -n "$modules" ]; then
    mkdir -p "$work/lib/modules"
    ln -s "$(realpath "$kernel")" "$work/lib/modules/kernel"
    # shellcheck disable=SC2086
    modprobe -C /dev/null -d "$work" -S kernel --show-depends -a $modules >"$work/order"
    number=100
    for file in $(awk '$1 == "insmod" && !seen[$2]++ { print $2 }' "$work/order"); do
        number=$((number + 1))
        cp "$file" "$root/modules/$number-${file##*/}"
    done
fi

(cd "$root" && find . | LC_ALL=C sort | cpio --quiet -o -H newc -R 0:0 >../archive)
gzip -9n <"$work/archive" >"$work/packed"
mv "$work/packed" "$output"
