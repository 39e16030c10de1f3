pkginclude_HEADERS += include/teselo/text.h
libcore_la_SOURCES += \
	src/text/canvas.c src/text/canvas.h \
	src/text/drawing.c src/text/drawing.h \
	src/text/gallery.c src/text/gallery.h \
	src/text/language.c \
	src/text/lettering.h \
	src/text/measure.c

if HAVE_TEXT
libcore_la_SOURCES += \
	src/text/fonts.c src/text/fonts.h \
	src/text/glyphs.c \
	src/text/typeset.c \
	src/text/unicode.c src/text/unicode.h
else
libcore_la_SOURCES += src/text/absent.c
endif

if HAVE_CHECK
easel = tests/unit/easel.c tests/unit/easel.h
check_PROGRAMS += tests/unit/shapes tests/unit/zoom
TESTS += tests/unit/shapes tests/unit/zoom
tests_unit_zoom_SOURCES = tests/unit/zoom.c $(easel)
tests_unit_shapes_SOURCES = tests/unit/shapes.c $(easel)
if HAVE_TEXT
check_PROGRAMS += tests/unit/text
TESTS += tests/unit/text
tests_unit_text_SOURCES = tests/unit/text.c $(easel)
endif
endif
