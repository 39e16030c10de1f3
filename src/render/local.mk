pkginclude_HEADERS += include/teselo/render.h
libcore_la_SOURCES += \
	src/render/bins.c src/render/bins.h \
	src/render/blocks.c src/render/blocks.h \
	src/render/composer.c src/render/composer.h \
	src/render/crew.c src/render/crew.h \
	src/render/figure.h \
	src/render/heaps.c src/render/heaps.h \
	src/render/job.c src/render/job.h \
	src/render/lens.c src/render/lens.h \
	src/render/lines.h \
	src/render/merge.c src/render/merge.h \
	src/render/overlay.c src/render/overlay.h \
	src/render/painter.c src/render/painter.h \
	src/render/pieces.c src/render/pieces.h \
	src/render/plane.c src/render/plane.h \
	src/render/print.h \
	src/render/region.c src/render/region.h \
	src/render/renderer.c \
	src/render/scaler.c src/render/scaler.h \
	src/render/scout.c src/render/scout.h \
	src/render/slab.c src/render/slab.h \
	src/render/stack.c src/render/stack.h \
	src/render/watch.c src/render/watch.h

if HAVE_CHECK
include tests/unit/render.mk
endif
