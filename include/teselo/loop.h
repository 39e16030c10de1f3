/* The frame loop. */
#ifndef TESELO_LOOP_H
#define TESELO_LOOP_H

#include <teselo/base.h>

TESELO_BEGIN_DECLS

TESELO_END_DECLS

#endif
