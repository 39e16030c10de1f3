# What `teselo bench` shares with `make bench`.
BENCH_SHARED = \
	src/cli/bench/art.c src/cli/bench/art.h \
	src/cli/bench/common.h \
	src/cli/bench/kernel.c src/cli/bench/kernel.h \
	src/cli/bench/machine.c src/cli/bench/machine.h \
	src/cli/bench/noise.h \
	src/cli/bench/plan.c src/cli/bench/plan.h \
	src/cli/bench/recipe.c src/cli/bench/recipe.h \
	src/cli/bench/report.c src/cli/bench/report.h \
	src/cli/bench/samples.c src/cli/bench/samples.h \
	src/cli/bench/scenes.c \
	src/cli/bench/settings.c src/cli/bench/settings.h \
	src/cli/bench/stage.c src/cli/bench/stage.h \
	src/cli/bench/target.c src/cli/bench/target.h

teselo_SOURCES += $(BENCH_SHARED) \
	src/cli/bench/bench.c \
	src/cli/bench/trial.c src/cli/bench/trial.h

TESTS += tests/cli/bench.py

include tests/bench/local.mk
