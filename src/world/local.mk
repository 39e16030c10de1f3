pkginclude_HEADERS += include/teselo/sprite.h include/teselo/world.h
libcore_la_SOURCES += \
	src/world/grid.c src/world/grid.h \
	src/world/list.h \
	src/world/lookout.c \
	src/world/page.c src/world/page.h \
	src/world/pager.c src/world/pager.h \
	src/world/place.c \
	src/world/portal.c \
	src/world/query.h \
	src/world/sprite.c src/world/sprite.h \
	src/world/worker.c src/world/worker.h \
	src/world/world.c src/world/world.h

if HAVE_CHECK
libsupport_la_SOURCES += tests/support/terrain.c tests/support/terrain.h
world_tests = tests/unit/depth tests/unit/move tests/unit/paging tests/unit/seams \
	tests/unit/touch tests/unit/walker
check_PROGRAMS += $(world_tests)
TESTS += $(world_tests)
endif
