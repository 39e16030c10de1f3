pkginclude_HEADERS += include/teselo/image.h
libcore_la_SOURCES += \
	src/image/codec.h \
	src/image/decode.c src/image/decode.h \
	src/image/image.c \
	src/image/png-read.c
