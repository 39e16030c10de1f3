include assets/files.mk

AM_CPPFLAGS += -I$(srcdir)/assets --embed-dir=$(srcdir)/assets
teselo_SOURCES += assets/demo.c assets/demo.h assets/embedded.h
nodist_teselo_SOURCES += assets/embedded.c
CLEANFILES += assets/embedded.c
EXTRA_DIST += assets/embed.sh $(DEMO_FILES)

assets/embedded.c: assets/embed.sh assets/files.mk $(DEMO_FILES)
	$(AM_V_GEN)$(MKDIR_P) assets && \
	$(SHELL) $(srcdir)/assets/embed.sh $(DEMO_FILES:assets/%=%) >$@.tmp && \
	mv $@.tmp $@

EXTRA_DIST += assets/README.md assets/generate.py assets/generator $(LEVEL_FILES) $(TILED_FILES) \
	$(KIOSK_FILES) tests/assets.py
TESTS += tests/assets.py
