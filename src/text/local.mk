pkginclude_HEADERS += include/teselo/text.h
