/* Movement, collision and picking. */
#ifndef TESELO_MOTION_H
#define TESELO_MOTION_H

#include <teselo/base.h>

TESELO_BEGIN_DECLS

TESELO_END_DECLS

#endif
