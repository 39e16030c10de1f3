EXTRA_DIST += .ci/cross-configure .ci/run .ci/sysroot \
	src/package/init src/package/initramfs.sh \
	src/package/libteselo.sym src/package/release-check.sh src/package/static.sh

libteselo_la_LDFLAGS += -Wl,--version-script=$(srcdir)/src/package/libteselo.sym
EXTRA_libteselo_la_DEPENDENCIES = src/package/libteselo.sym
TESTS += tests/lint/symbols.sh

static_programs = teselo-x86_64 teselo-aarch64 teselo-armhf
CLEANFILES += $(static_programs) initramfs.cpio.gz

.PHONY: static $(static_programs) initramfs initramfs-check check-minimal check-musl release-check

static: $(static_programs)

$(static_programs):
	MAKE='$(MAKE)' $(srcdir)/src/package/static.sh '$(abs_srcdir)' $(@:teselo-%=%)

BOARD = x86_64
BUSYBOX = /bin/busybox

# Make exports what is given on its command line, so these need no quoting here.
initramfs: teselo-$(BOARD)
	$(srcdir)/src/package/initramfs.sh initramfs.cpio.gz teselo-$(BOARD) '$(BUSYBOX)' \
		"$$CONTENT" "$$VIEW" "$$KERNEL_MODULES" "$$MODULES"

initramfs-check: teselo$(EXEEXT) teselo-x86_64
	$(AM_TESTS_ENVIRONMENT) $(srcdir)/tests/vm/initramfs.py

check-minimal check-musl:
	MAKE='$(MAKE)' $(srcdir)/src/package/release-check.sh '$(abs_srcdir)' $(@:check-%=%)

release-check:
	for target in distcheck check-minimal check-musl static initramfs-check api-reference \
		kiosk-soak vm-soak fuzz; do $(MAKE) $$target || exit; done

installcheck-local:
	CC='$(CC) $(CFLAGS) $(LDFLAGS)' PKG_CONFIG='$(PKG_CONFIG)' \
	$(srcdir)/tests/install.sh '$(bindir)' '$(libdir)' '$(pkgconfigdir)' '$(examplesdir)'
EXTRA_DIST += tests/install.sh

# Whole folders are distributed, and the tests leave things in them.
dist-hook:
	find '$(distdir)' \( -name __pycache__ -o -name '*.log' -o -name '*.trs' \) -prune \
		-exec rm -rf {} +
