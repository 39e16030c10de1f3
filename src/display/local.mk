pkginclude_HEADERS += include/teselo/display.h
libcore_la_SOURCES += \
	src/base/poller.c src/base/poller.h \
	src/display/atomic.c \
	src/display/backend.h \
	src/display/card.c src/display/card.h \
	src/display/commit.h \
	src/display/display.c \
	src/display/dumb.c src/display/dumb.h \
	src/display/hotplug.c src/display/hotplug.h \
	src/display/kms.c \
	src/display/legacy.c \
	src/display/list.c \
	src/display/memory.c \
	src/display/mode.c src/display/mode.h \
	src/display/output.c src/display/output.h \
	src/display/probe.c src/display/probe.h

if HAVE_CHECK
check_PROGRAMS += tests/unit/display
TESTS += tests/unit/display
endif
