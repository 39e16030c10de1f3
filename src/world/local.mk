pkginclude_HEADERS += include/teselo/motion.h include/teselo/world.h
libcore_la_SOURCES += \
	src/world/grid.c src/world/grid.h \
	src/world/list.h \
	src/world/lookout.c \
	src/world/page.c src/world/page.h \
	src/world/pager.c src/world/pager.h \
	src/world/place.c \
	src/world/portal.c \
	src/world/query.h \
	src/world/worker.c src/world/worker.h \
	src/world/world.h \
	src/scene/barrier.c src/scene/barrier.h \
	src/scene/move.c \
	src/scene/shape.c src/scene/shape.h
