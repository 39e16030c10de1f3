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
