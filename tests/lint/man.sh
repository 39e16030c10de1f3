#!/bin/sh
# Each command has a man page, which groff accepts and which has the options of its --help.
set -eu

if ! command -v groff >/dev/null; then
    echo 'skipped: this needs groff'
    exit 77
fi

for page in doc/*.[15]; do
    if groff -k -man -Tutf8 -ww -z "$page" 2>&1 | grep .; then
        exit 1
    fi
done
for command in $("$TESELO" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'); do
    text=$(groff -k -man -Tascii -P-cbou "doc/teselo-$command.1" 2>/dev/null)
    for option in $("$TESELO" "$command" --help | grep -o -- '--[a-z-]*' | grep -vx -- --help); do
        echo "$command $option"
        echo "$text" | grep -q -- "$option"
    done
done
