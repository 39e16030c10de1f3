#!/bin/sh
# Usage: embed.sh FILE...
# Prints the C table of embedded.h for the given files, which the compiler finds by --embed-dir.
set -eu

echo '#include "embedded.h"'
number=0
for file; do
    number=$((number + 1))
    printf 'static const unsigned char file_%d[] = {\n#embed <%s>\n};\n' $number "$file"
done

echo 'const struct embedded_file embedded_files[] = {'
number=0
for file; do
    number=$((number + 1))
    echo "{ \"$file\", file_$number, sizeof(file_$number) },"
done
echo '{} };'
