pkginclude_HEADERS += include/teselo/loop.h
libcore_la_SOURCES += \
	src/loop/loop.c \
	src/loop/pointer.c src/loop/pointer.h \
	src/loop/stage.c src/loop/stage.h \
	src/loop/steering.c src/loop/steering.h

if HAVE_CHECK
check_PROGRAMS += tests/unit/loop
TESTS += tests/unit/loop
endif
