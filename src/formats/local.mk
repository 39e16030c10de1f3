pkginclude_HEADERS += include/teselo/load.h
libcore_la_SOURCES += \
	src/formats/classic.c src/formats/classic.h \
	src/formats/content.c src/formats/content.h \
	src/formats/ini-value.c src/formats/ini-value.h \
	src/formats/ini.c src/formats/ini.h \
	src/formats/load.c \
	src/formats/manifest-backdrop.c \
	src/formats/manifest-tileset.c \
	src/formats/manifest-world.c \
	src/formats/manifest.c src/formats/manifest.h \
	src/formats/mappy.c \
	src/formats/series.c src/formats/series.h \
	src/formats/sheet.c src/formats/sheet.h \
	src/formats/survey.c src/formats/survey.h \
	src/formats/text.c src/formats/text.h \
	src/formats/triad.c

if HAVE_CHECK
check_PROGRAMS += tests/unit/formats
TESTS += tests/unit/formats
endif
