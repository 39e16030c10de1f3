examplesdir = $(docdir)/examples
dist_examples_DATA = doc/examples/fbdev.c doc/examples/scroll.c

check_PROGRAMS += doc/examples/fbdev doc/examples/scroll
doc_examples_fbdev_LDADD = libteselo.la
doc_examples_scroll_LDADD = libteselo.la
