pkginclude_HEADERS += include/teselo/motion.h include/teselo/overlay.h include/teselo/scene.h
libcore_la_SOURCES += \
	src/scene/artwork.c src/scene/artwork.h \
	src/scene/barrier.c src/scene/barrier.h \
	src/scene/depth.c src/scene/depth.h \
	src/scene/draw-list.c src/scene/draw-list.h \
	src/scene/magnify.c src/scene/magnify.h \
	src/scene/move.c \
	src/scene/overlay.c \
	src/scene/pass.c \
	src/scene/pick.c src/scene/pick.h \
	src/scene/scene.c \
	src/scene/shape.c src/scene/shape.h \
	src/scene/touch.c \
	src/scene/view.c src/scene/view.h \
	src/scene/walker.c

if HAVE_CHECK
check_PROGRAMS += tests/unit/two-scenes
TESTS += tests/unit/two-scenes
endif
