#!/bin/sh
# The shared library's list of symbols names exactly the functions that the headers declare.
set -eu
cd "$TESELO_SOURCE"

declared=$(cc -E -P -Iinclude include/teselo/teselo.h | grep -o '\<teselo_[a-z0-9_]*(' | tr -d '(')
listed=$(sed -n 's/^ *\([a-z0-9_]*\);$/\1/p' src/package/libteselo.sym)
strays=$(printf '%s\n' "$declared" "$listed" | sort | uniq -u)

[ -n "$declared" ] && [ -z "$strays" ] && exit
echo "src/package/libteselo.sym and the headers differ in: $strays"
exit 1
