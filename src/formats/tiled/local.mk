libcore_la_SOURCES += \
	src/formats/tiled/cells.c \
	src/formats/tiled/cells.h \
	src/formats/tiled/json-load.c \
	src/formats/tiled/json-load.h \
	src/formats/tiled/json.c \
	src/formats/tiled/map.c \
	src/formats/tiled/marks.c \
	src/formats/tiled/marks.h \
	src/formats/tiled/objects.c \
	src/formats/tiled/paint.c src/formats/tiled/paint.h \
	src/formats/tiled/parts.h \
	src/formats/tiled/properties.c \
	src/formats/tiled/reading.c \
	src/formats/tiled/scene.c \
	src/formats/tiled/tile-layer.c \
	src/formats/tiled/tiled.h \
	src/formats/tiled/tileset.c \
	src/formats/tiled/tree.c \
	src/formats/tiled/tree.h \
	src/formats/tiled/walls.c \
	src/formats/tiled/world-file.c \
	src/formats/tiled/world-file.h \
	src/formats/tiled/xml.c
