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
