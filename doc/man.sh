#!/bin/sh
# Usage: man.sh PAGE VERSION
# Prints a man page, such as teselo-view.1, made of sections of the manual.
set -eu
cd "$(dirname "$0")"

name=${1%.*} number=${1##*.}

# part FILE HEADING [TITLE]: that section of FILE. An empty heading is the text before the first.
part() {
    ${AWK:-awk} -v wanted="$2" -v title="${3:-$2}" -v command="${command-}" -f man.awk "$1"
}

begin() {
    printf '.SH NAME\n%s \\- %s\n' "$name" "$1"
}

# begin_command SUMMARY OPERANDS
begin_command() {
    command=${name#teselo-}
    begin "$1"
    printf '.SH SYNOPSIS\n.B teselo %s\n%s\n' "$command" "$2"
}

printf '.TH %s %s "" "Teselo %s"\n.nh\n.ad l\n' "$(echo "$name" | tr a-z A-Z)" "$number" "$2"
case $name in
teselo)
    begin 'draw tile maps on the bare Linux console'
    part cli.md '' Description
    part cli.md Options
    part cli.md Images
    ;;
teselo-view)
    begin_command 'show a map on the console or in a window' '[OPTION]... [FILE]'
    part cli.md Options
    for heading in Permissions Screens 'The console' Input Messages; do
        part devices.md "$heading"
    done
    part service.md Reloading
    ;;
teselo-render)
    begin_command 'draw a map into a PNG file' '[OPTION]... [FILE] \-o OUT.png'
    part cli.md 'Rendering to a file' Description
    part cli.md Options
    ;;
teselo-bench)
    begin_command 'time a map, or the built-in scenes' '[OPTION]... [FILE]'
    part benchmarks.md 'teselo bench' Description
    part cli.md Options
    ;;
teselo-check)
    begin_command 'list every problem in a map' '[OPTION]... FILE'
    part formats.md Checking Description
    part cli.md Options
    ;;
teselo-control)
    begin_command 'send a command to a running view' 'SOCKET COMMAND...'
    part service.md 'The control socket' Description
    ;;
teselo-info)
    begin_command 'list screens, input devices and the CPU tier' '[\-\-json]'
    part cli.md Options
    part devices.md Permissions
    ;;
teselo-manifest)
    begin 'the .teselo file, which describes tilesets and worlds'
    part formats.md 'The manifest' Description
    for heading in 'Tile sheets' 'Mappy maps' 'Triad maps'; do
        part formats.md "$heading"
    done
    ;;
teselo-settings)
    begin 'the settings file of teselo view'
    part service.md Settings Description
    part kiosk.md Settings 'What a visitor sees'
    ;;
esac
printf '.SH SEE ALSO\n'
for page in teselo.1 teselo-view.1 teselo-render.1 teselo-check.1 teselo-bench.1 \
    teselo-control.1 teselo-info.1 teselo-manifest.5 teselo-settings.5; do
    [ "$page" = "$1" ] || printf '.BR %s (%s),\n' "${page%.*}" "${page##*.}"
done
echo 'and the manual in share/doc/teselo.'
