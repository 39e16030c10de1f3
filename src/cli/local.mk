teselo_SOURCES += \
	src/cli/check.c \
	src/cli/commands.h \
	src/cli/content.c src/cli/content.h \
	src/cli/control.c \
	src/cli/info.c \
	src/cli/main.c \
	src/cli/options.c src/cli/options.h \
	src/cli/output.c src/cli/output.h \
	src/cli/render.c \
	src/cli/values.c src/cli/values.h \
	src/cli/view.c \
	src/cli/window.h

if HAVE_SDL2
AM_CPPFLAGS += $(SDL2_CFLAGS)
teselo_SOURCES += src/cli/window.c src/cli/window-input.c src/cli/window-input.h
teselo_SOURCES += src/cli/sdl.c src/cli/sdl.h
teselo_LDADD += -ldl
else
teselo_SOURCES += src/cli/no-window.c
endif

EXTRA_DIST += setup.sh tests/cli tests/lint
TESTS += tests/lint/headers.sh tests/lint/includes.py
TESTS += tests/cli/check.py tests/cli/classic.py tests/cli/render.py tests/cli/usage.py
