pkginclude_HEADERS += include/teselo/load.h
libcore_la_SOURCES += \
	src/formats/content.c src/formats/content.h \
	src/formats/ini-value.c src/formats/ini-value.h \
	src/formats/ini.c src/formats/ini.h \
	src/formats/load.c \
	src/formats/survey.c src/formats/survey.h \
	src/formats/text.c src/formats/text.h
