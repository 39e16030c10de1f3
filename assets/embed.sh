#!/bin/sh
# Usage: embed.sh FOLDER FILE...
# Prints the C table of embedded.h for the given files, whose paths are relative to FOLDER.
set -eu

cd "$1"
shift

echo '#include "embedded.h"'
echo 'const struct embedded_file embedded_files[] = {'
for file; do
    size=$(wc -c <"$file")
    echo "{ \"$file\", \"\""
    # Compilers read a string far faster than a list of numbers.
    od -A n -v -t o1 "$file" | sed 's/ *$//; s/  */\\/g; s/.*/"&"/'
    echo ", $size },"
done
echo '{ 0 } };'
