pkginclude_HEADERS += include/teselo/display.h
