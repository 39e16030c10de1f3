if HAVE_CHECK
oracle_tests = tests/oracle/corpus tests/oracle/faults tests/oracle/forms tests/oracle/large \
	tests/oracle/meaning tests/oracle/rasterizer tests/oracle/walk
check_PROGRAMS += $(oracle_tests)
TESTS += $(oracle_tests)
oracle_sources = tests/oracle/picture.c tests/oracle/picture.h \
	tests/oracle/sample.c tests/oracle/sample.h
tests_oracle_corpus_SOURCES = tests/oracle/corpus.c $(oracle_sources)
tests_oracle_faults_SOURCES = tests/oracle/faults.c $(oracle_sources)
tests_oracle_forms_SOURCES = tests/oracle/forms.c $(oracle_sources)
tests_oracle_large_SOURCES = tests/oracle/large.c $(oracle_sources)
tests_oracle_meaning_SOURCES = tests/oracle/meaning.c $(oracle_sources)
tests_oracle_rasterizer_SOURCES = tests/oracle/rasterizer.c $(oracle_sources) \
	tests/oracle/random-map.c tests/oracle/random-map.h
tests_oracle_walk_SOURCES = tests/oracle/walk.c $(oracle_sources)
endif
