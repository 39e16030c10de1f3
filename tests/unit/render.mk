check_PROGRAMS += tests/unit/render
TESTS += tests/unit/render
tests_unit_render_SOURCES = $(HEAP) \
	tests/unit/render.c tests/unit/render.h \
	tests/unit/render-change.c \
	tests/unit/render-damage.c \
	tests/unit/render-memory.c \
	tests/unit/render-model.c \
	tests/unit/render-paint.c \
	tests/unit/render-stage.c \
	tests/unit/render-zoom.c
tests_unit_render_LDFLAGS = $(HEAP_FLAGS)
