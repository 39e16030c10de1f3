pkginclude_HEADERS += include/teselo/kiosk.h
libcore_la_SOURCES += \
	src/kiosk/camera.c src/kiosk/camera.h \
	src/kiosk/client.c \
	src/kiosk/clock.h \
	src/kiosk/commands.c \
	src/kiosk/directory.c src/kiosk/directory.h \
	src/kiosk/edition.c src/kiosk/edition.h \
	src/kiosk/errand.c src/kiosk/errand.h \
	src/kiosk/folders.c src/kiosk/folders.h \
	src/kiosk/gesture.c src/kiosk/gesture.h \
	src/kiosk/hotspot.c src/kiosk/hotspot.h \
	src/kiosk/idle.c \
	src/kiosk/kiosk.c src/kiosk/kiosk.h \
	src/kiosk/marker.c src/kiosk/marker.h \
	src/kiosk/minimap.c src/kiosk/minimap.h \
	src/kiosk/notify.c src/kiosk/notify.h \
	src/kiosk/placard.c src/kiosk/placard.h \
	src/kiosk/reload.c \
	src/kiosk/server.c src/kiosk/server.h \
	src/kiosk/settings.c src/kiosk/settings.h \
	src/kiosk/throttle.c src/kiosk/throttle.h \
	src/kiosk/touch.c \
	src/kiosk/visit.c src/kiosk/visit.h

systemdsystemunitdir = $(prefix)/lib/systemd/system
systemdsystemunit_DATA = teselo.service
CLEANFILES += teselo.service
EXTRA_DIST += src/cli/teselo.service.in

teselo.service: src/cli/teselo.service.in Makefile
	$(AM_V_GEN)$(SED) 's|@bindir[@]|$(bindir)|' $(srcdir)/src/cli/teselo.service.in >$@

if HAVE_SDL2
TESTS += tests/cli/kiosk.py
endif

if HAVE_CHECK
# The tests set the clock.
BOOTH = tests/unit/booth.c tests/unit/booth.h
BOOTH_FLAGS = -Wl,--wrap=tsl_now,--wrap=tsl_poller_wake_at

check_PROGRAMS += tests/unit/kiosk-service tests/unit/kiosk-visit
TESTS += tests/unit/kiosk-service tests/unit/kiosk-visit
tests_unit_kiosk_service_SOURCES = tests/unit/kiosk-service.c $(BOOTH)
tests_unit_kiosk_service_LDFLAGS = $(BOOTH_FLAGS)
tests_unit_kiosk_visit_SOURCES = tests/unit/kiosk-visit.c $(BOOTH)
tests_unit_kiosk_visit_LDFLAGS = $(BOOTH_FLAGS)

check_PROGRAMS += tests/unit/scarcity
TESTS += tests/unit/scarcity
tests_unit_scarcity_SOURCES = tests/unit/scarcity.c $(BOOTH) $(HEAP)
tests_unit_scarcity_LDFLAGS = $(BOOTH_FLAGS) $(HEAP_FLAGS)

check_PROGRAMS += tests/unit/kiosk-museum
TESTS += tests/unit/kiosk-museum
tests_unit_kiosk_museum_SOURCES = tests/unit/kiosk-museum.c $(BOOTH)
tests_unit_kiosk_museum_LDFLAGS = $(BOOTH_FLAGS)

EXTRA_PROGRAMS += tests/unit/kiosk-soak
CLEANFILES += tests/unit/kiosk-soak
tests_unit_kiosk_soak_SOURCES = tests/unit/kiosk-soak.c $(BOOTH)
tests_unit_kiosk_soak_LDFLAGS = $(BOOTH_FLAGS)
endif

.PHONY: kiosk-soak
kiosk-soak: tests/unit/kiosk-soak
	tests/unit/kiosk-soak
