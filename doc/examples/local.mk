examples = doc/examples/blit doc/examples/fbdev doc/examples/kiosk doc/examples/platform \
	doc/examples/route doc/examples/scroll

examplesdir = $(docdir)/examples
dist_examples_DATA = $(examples:=.c)

check_PROGRAMS += $(examples)
doc_examples_blit_LDADD = libteselo.la
doc_examples_fbdev_LDADD = libteselo.la
doc_examples_kiosk_LDADD = libteselo.la
doc_examples_platform_LDADD = libteselo.la
doc_examples_route_LDADD = libteselo.la
doc_examples_scroll_LDADD = libteselo.la
