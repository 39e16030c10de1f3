/* The demo that is built into the program. */
#ifndef TESELO_ASSETS_DEMO_H
#define TESELO_ASSETS_DEMO_H

#include <teselo/base.h>

/* The path to load through demo_reader. */
#define DEMO_MANIFEST "demo/demo.teselo"

/* Serves the files of assets/demo from memory, on any thread. */
extern const struct teselo_reader demo_reader;

#endif
