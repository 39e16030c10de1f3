pkginclude_HEADERS += include/teselo/scene.h include/teselo/sprite.h
libcore_la_SOURCES += \
	src/scene/depth.c src/scene/depth.h \
	src/scene/draw-list.c src/scene/draw-list.h \
	src/scene/pass.c \
	src/scene/scene.c \
	src/scene/view.c src/scene/view.h \
	src/world/sprite.c src/world/sprite.h
