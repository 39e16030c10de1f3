pkginclude_HEADERS += include/teselo/tileset.h
libcore_la_SOURCES += \
	src/tileset/gridded.c \
	src/tileset/mosaic.c src/tileset/mosaic.h \
	src/tileset/sheet.c \
	src/tileset/tile.c src/tileset/tile.h \
	src/tileset/tileset.c src/tileset/tileset.h

if HAVE_CHECK
check_PROGRAMS += tests/unit/tileset
TESTS += tests/unit/tileset
endif
