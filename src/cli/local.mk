teselo_SOURCES += \
	src/cli/check.c \
	src/cli/commands.h \
	src/cli/content.c src/cli/content.h \
	src/cli/info.c \
	src/cli/main.c \
	src/cli/options.c src/cli/options.h \
	src/cli/output.c src/cli/output.h \
	src/cli/values.c src/cli/values.h

EXTRA_DIST += setup.sh tests/cli tests/lint
TESTS += tests/lint/headers.sh tests/lint/includes.py
TESTS += tests/cli/check.py
