fuzz_sources = tests/fuzz/target.c tests/fuzz/target.h

check_PROGRAMS += tests/fuzz/replay
tests_fuzz_replay_SOURCES = tests/fuzz/replay.c $(fuzz_sources)
tests_fuzz_replay_LDADD = libcore.la
TESTS += tests/fuzz/run.py
EXTRA_DIST += tests/fuzz/run.py tests/fuzz/seeds.py

EXTRA_PROGRAMS += tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = $(fuzz_sources)
tests_fuzz_fuzzer_LDADD = libcore.la
tests_fuzz_fuzzer_LDFLAGS = -fsanitize=fuzzer

FUZZ_SECONDS = 600
FUZZ_CFLAGS = -O1 -g1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all

.PHONY: fuzz
fuzz:
	$(MKDIR_P) variants/fuzz
	cd variants/fuzz && $(abs_srcdir)/configure -q --disable-shared CC=clang-22 \
		CFLAGS='$(FUZZ_CFLAGS)'
	$(MAKE) -C variants/fuzz tests/fuzz/fuzzer
	cd variants/fuzz && \
	$(abs_srcdir)/tests/fuzz/run.py tests/fuzz/fuzzer $(FUZZ_SECONDS) $(FUZZ_TARGETS)
