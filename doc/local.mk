include doc/examples/local.mk

EXTRA_DIST += $(srcdir)/doc/*.md $(srcdir)/doc/*.png doc/bench.svg doc/Doxyfile \
	doc/man.awk doc/man.sh

# The man pages are cut from the manual; doc/man.sh says what goes where.
man1_MANS = doc/teselo.1 doc/teselo-bench.1 doc/teselo-check.1 doc/teselo-control.1 \
	doc/teselo-info.1 doc/teselo-render.1 doc/teselo-view.1
man5_MANS = doc/teselo-manifest.5 doc/teselo-settings.5
CLEANFILES += $(man1_MANS) $(man5_MANS)

$(man1_MANS) $(man5_MANS): doc/man.sh doc/man.awk doc/benchmarks.md doc/cli.md doc/devices.md \
		doc/formats.md doc/kiosk.md doc/service.md
	$(AM_V_GEN)$(MKDIR_P) doc && \
	AWK='$(AWK)' $(SHELL) $(srcdir)/doc/man.sh $(@F) $(VERSION) >$@.tmp && mv $@.tmp $@

TESTS += tests/lint/man.sh

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(docdir)'
	$(INSTALL_DATA) $(srcdir)/doc/*.md $(srcdir)/doc/*.png $(srcdir)/doc/bench.svg \
		'$(DESTDIR)$(docdir)'

uninstall-local:
	rm -f '$(DESTDIR)$(docdir)'/*.md '$(DESTDIR)$(docdir)'/*.png '$(DESTDIR)$(docdir)'/bench.svg

.PHONY: api-reference
api-reference:
	SOURCE='$(srcdir)' VERSION=$(VERSION) doxygen $(srcdir)/doc/Doxyfile
