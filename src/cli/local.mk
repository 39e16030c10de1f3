teselo_SOURCES += src/cli/main.c
