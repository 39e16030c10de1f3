check_PROGRAMS += tests/bench/measure
tests_bench_measure_SOURCES = $(BENCH_SHARED) \
	assets/demo.c src/cli/content.c src/cli/options.c src/cli/output.c src/cli/values.c \
	tests/bench/job.c tests/bench/job.h \
	tests/bench/lens.c tests/bench/lens.h \
	tests/bench/likeness.c tests/bench/likeness.h \
	tests/bench/measure.c \
	tests/bench/peer.h \
	tests/bench/race.c tests/bench/race.h \
	tests/bench/readback.c tests/bench/readback.h \
	tests/bench/rounds.c tests/bench/rounds.h \
	tests/bench/script.c tests/bench/script.h \
	tests/bench/side.c tests/bench/side.h \
	tests/bench/study.c tests/bench/study.h
nodist_tests_bench_measure_SOURCES = assets/embedded.c
tests_bench_measure_LDADD = libcore.la -ldl

TESTS += tests/bench/peers.sh
EXTRA_DIST += \
	tests/bench/chart.py \
	tests/bench/files.py \
	tests/bench/goals.py \
	tests/bench/peers.sh \
	tests/bench/peers/allegro.c tests/bench/peers/pixman.c tests/bench/peers/sdl.c \
	tests/bench/run.py \
	tests/bench/tables.py
CLEANFILES += bench.json bench.md bench.svg tests/bench/*.so

# The peers are found and built by run.py, so that none is a dependency of the product.
BENCH_ENVIRONMENT = export PEER_CC='$(CC) $(CFLAGS)' PKG_CONFIG='$(PKG_CONFIG)';
AM_TESTS_ENVIRONMENT += $(BENCH_ENVIRONMENT)

.PHONY: bench
bench: teselo$(EXEEXT) tests/bench/measure$(EXEEXT)
	@$(BENCH_ENVIRONMENT) set -f; python3 -B $(srcdir)/tests/bench/run.py $(BENCH_ARGS)
