pkginclude_HEADERS += include/teselo/base.h include/teselo/object.h
libcore_la_SOURCES += \
	src/base/arena.c src/base/arena.h \
	src/base/array.c src/base/array.h \
	src/base/changes.h \
	src/base/color.h \
	src/base/error.c src/base/error.h \
	src/base/escape.c \
	src/base/file.c \
	src/base/geometry.h \
	src/base/object.c src/base/object.h \
	src/base/path.c src/base/path.h \
	src/base/serial.c src/base/serial.h \
	src/base/shape.c src/base/shape.h \
	src/base/surface.c src/base/surface.h \
	src/base/table.c src/base/table.h \
	src/base/thread.c src/base/thread.h \
	src/base/version.c

if HAVE_CHECK
check_PROGRAMS += tests/unit/base
TESTS += tests/unit/base
endif
