ACLOCAL_AMFLAGS = -I m4

WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla -Wwrite-strings \
	-Wcast-qual -Wstrict-prototypes -Wmissing-prototypes -Wpointer-arith
if WERROR
WARNINGS += -Werror
endif

AM_CPPFLAGS = -D_GNU_SOURCE -include config.h -I$(srcdir)/include -I$(srcdir)/src \
	-I$(srcdir)/tests $(DEPS_CFLAGS) $(ZSTD_CFLAGS) $(PCRE2_CFLAGS) $(JPEG_CFLAGS) \
	$(TEXT_CFLAGS)
# Points that the compiler packs into vectors stall on the separate stores that made them.
# Fused multiply-adds would round differently from one CPU to the next, and so move pixels.
AM_CFLAGS = -std=c23 -pthread -fno-semantic-interposition -fno-tree-slp-vectorize \
	-ffp-contract=off $(WARNINGS)

# The tests link the convenience library, which still has the internal names.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
libcore_la_LIBADD = $(DEPS_LIBS) $(ZSTD_LIBS) $(PCRE2_LIBS) $(JPEG_LIBS) $(TEXT_LIBS) -lm

lib_LTLIBRARIES = libteselo.la
libteselo_la_SOURCES =
libteselo_la_LIBADD = libcore.la
libteselo_la_LDFLAGS = -version-info 0:0:0 -Wl,-Bsymbolic-functions

pkginclude_HEADERS = include/teselo/teselo.h
pkgconfig_DATA = teselo.pc

bin_PROGRAMS = teselo
teselo_SOURCES =
nodist_teselo_SOURCES =
teselo_LDADD = libteselo.la $(DEPS_LIBS) -lm
# The static builds set this.
teselo_LDFLAGS =

check_LTLIBRARIES =
check_PROGRAMS =
EXTRA_PROGRAMS =
TESTS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = LICENSE .clang-format .clang-tidy tests/.clang-tidy
AM_TESTS_ENVIRONMENT = export TESELO='$(abs_builddir)/teselo' TESELO_SOURCE='$(abs_srcdir)';

if HAVE_CHECK
check_LTLIBRARIES += libsupport.la
libsupport_la_SOURCES = tests/support/support.c tests/support/support.h tests/support/main.c \
	tests/support/canvas.c tests/support/canvas.h tests/support/plain.c tests/support/plain.h
LDADD = libsupport.la libcore.la $(CHECK_LIBS)

HEAP = tests/support/heap.c tests/support/heap.h
HEAP_FLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=reallocarray,--wrap=strdup \
	-Wl,--wrap=aligned_alloc,--wrap=posix_memalign,--wrap=free,--wrap=asprintf,--wrap=vasprintf
endif

include src/base/local.mk
include src/blit/local.mk
include src/image/local.mk
include src/tileset/local.mk
include src/text/local.mk
include src/map/local.mk
include src/world/local.mk
include src/formats/local.mk
include src/formats/tiled/local.mk
include src/scene/local.mk
include src/render/local.mk
include src/display/local.mk
include src/console/local.mk
include src/loop/local.mk
include src/kiosk/local.mk
include src/cli/local.mk
include src/cli/bench/local.mk
include assets/local.mk
include src/package/local.mk
include doc/local.mk
include tests/fuzz/local.mk
include tests/vm/local.mk
include tests/oracle/local.mk

distclean-local:
	rm -rf api-reference tests/fuzz/work tests/vm/cache tests/vm/*.png variants
