#!/bin/sh
# Each public header compiles alone, and twice over, and teselo.h includes it.
# Programs that embed Teselo choose their own language, so the headers keep to C11 and C++11.
set -eu
cd "$TESELO_SOURCE/include"

if ! command -v cc >/dev/null || ! command -v c++ >/dev/null; then
    echo 'skipped: this needs both cc and c++'
    exit 77
fi

for header in teselo/*.h; do
    echo "$header"
    for compiler in 'cc -x c -std=c11' 'cc -x c -std=c23' 'c++ -x c++ -std=c++11' \
        'c++ -x c++ -std=c++23'; do
        printf '#include <%s>\n' "$header" "$header" |
            $compiler -I. -Wall -Wextra -pedantic -Werror -fsyntax-only -
    done
    if [ "$header" != teselo/teselo.h ]; then
        grep -q "^#include <$header>" teselo/teselo.h
        grep -q '^TESELO_BEGIN_DECLS' "$header"
    fi
done
