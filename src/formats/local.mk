pkginclude_HEADERS += include/teselo/load.h
libcore_la_SOURCES += \
	src/formats/content.c src/formats/content.h
