pkginclude_HEADERS += include/teselo/image.h
libcore_la_SOURCES += \
	src/image/bmp.c \
	src/image/codec.h \
	src/image/decode.c src/image/decode.h \
	src/image/image.c \
	src/image/output-file.c src/image/output-file.h \
	src/image/png-read.c \
	src/image/png-write.c

if HAVE_JPEG
libcore_la_SOURCES += src/image/jpeg.c
endif

if HAVE_CHECK
check_PROGRAMS += tests/unit/image tests/unit/image-oracle tests/unit/png-writer
TESTS += tests/unit/image tests/unit/image-oracle tests/unit/png-writer
endif
