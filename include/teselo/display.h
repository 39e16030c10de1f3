/* Buffers to draw in. */
#ifndef TESELO_DISPLAY_H
#define TESELO_DISPLAY_H

#include <teselo/base.h>

TESELO_BEGIN_DECLS

TESELO_END_DECLS

#endif
