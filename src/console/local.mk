pkginclude_HEADERS += include/teselo/input.h
libcore_la_SOURCES += \
	src/console/bindings.c src/console/bindings.h \
	src/console/console.c \
	src/console/device.c src/console/device.h \
	src/console/input.c src/console/input.h \
	src/console/terminal.c src/console/terminal.h \
	src/console/translate.c \
	src/console/vt.c src/console/vt.h

if HAVE_CHECK
check_PROGRAMS += tests/unit/input
TESTS += tests/unit/input
endif
