pkginclude_HEADERS += include/teselo/map.h
libcore_la_SOURCES += \
	src/map/image-layer.c \
	src/map/layer.c \
	src/map/layout.c src/map/layout.h \
	src/map/map.c src/map/map.h \
	src/map/object-layer.c \
	src/map/pose.c \
	src/map/stamp.c src/map/stamp.h \
	src/map/tile-layer.c
