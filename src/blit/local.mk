pkginclude_HEADERS += include/teselo/blit.h
libcore_la_SOURCES += \
	src/blit/dispatch.c \
	src/blit/fill.c \
	src/blit/kernels.h \
	src/blit/lanes.h \
	src/blit/modes.c src/blit/modes.h \
	src/blit/picture.c src/blit/picture.h \
	src/blit/sampler.c src/blit/sampler.h \
	src/blit/smooth.c \
	src/blit/scalar.c \
	src/blit/tier.h \
	src/blit/vector.h \
	src/blit/x86.h

# Each instruction set has a library of its own, so that no other code is built with its flags.
if ARCH_X86
noinst_LTLIBRARIES += libsse2.la libavx2.la libavx512.la
libcore_la_LIBADD += libsse2.la libavx2.la libavx512.la
libsse2_la_SOURCES = src/blit/sse2.c
libsse2_la_CFLAGS = $(AM_CFLAGS) -msse2
libavx2_la_SOURCES = src/blit/avx2.c
libavx2_la_CFLAGS = $(AM_CFLAGS) -mavx2
libavx512_la_SOURCES = src/blit/avx512.c
libavx512_la_CFLAGS = $(AM_CFLAGS) -mavx512bw -mavx512vl -mavx512vbmi
endif
if ARCH_NEON
noinst_LTLIBRARIES += libneon.la
libcore_la_LIBADD += libneon.la
libneon_la_SOURCES = src/blit/neon.c
libneon_la_CFLAGS = $(AM_CFLAGS)
if ARCH_ARM
libneon_la_CFLAGS += -march=armv7-a -mfpu=neon
endif
endif

EXTRA_DIST += tests/unit/blit-instructions.sh
if HAVE_CHECK
check_PROGRAMS += tests/unit/blit
TESTS += tests/unit/blit
tests_unit_blit_SOURCES = \
	tests/unit/blit.c tests/unit/blit.h \
	tests/unit/blit-bench.c \
	tests/unit/blit-kernels.c \
	tests/unit/blit-sampler.c
endif
