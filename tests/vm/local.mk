check_PROGRAMS += tests/vm/gadget tests/vm/teselo-faulty
tests_vm_gadget_LDADD = $(DEPS_LIBS)
tests_vm_teselo_faulty_SOURCES = $(teselo_SOURCES) tests/vm/faults.c
nodist_tests_vm_teselo_faulty_SOURCES = $(nodist_teselo_SOURCES)
tests_vm_teselo_faulty_LDADD = $(teselo_LDADD)

TESTS += tests/vm/virtio.py tests/vm/bochs.py tests/vm/cirrus.py tests/vm/window.py
EXTRA_DIST += tests/vm/bochs.py tests/vm/cases tests/vm/cirrus.py tests/vm/harness.py \
	tests/vm/init tests/vm/kernel.py tests/vm/machine.py tests/vm/pictures.py tests/vm/soak.py \
	tests/vm/initramfs.py tests/vm/virtio.py tests/vm/window.py

vm-soak: teselo $(check_PROGRAMS)
	$(AM_TESTS_ENVIRONMENT) $(srcdir)/tests/vm/soak.py
