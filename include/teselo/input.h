/* Input devices. */
#ifndef TESELO_INPUT_H
#define TESELO_INPUT_H

#include <teselo/base.h>

TESELO_BEGIN_DECLS

TESELO_END_DECLS

#endif
