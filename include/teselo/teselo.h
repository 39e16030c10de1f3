/* Teselo, a software-rendered tile engine for the Linux console. This header includes the rest. */
#ifndef TESELO_H
#define TESELO_H

#include <teselo/base.h>
#include <teselo/blit.h>
#include <teselo/display.h>
#include <teselo/image.h>
#include <teselo/input.h>
#include <teselo/kiosk.h>
#include <teselo/load.h>
#include <teselo/loop.h>
#include <teselo/map.h>
#include <teselo/motion.h>
#include <teselo/object.h>
#include <teselo/overlay.h>
#include <teselo/render.h>
#include <teselo/scene.h>
#include <teselo/sprite.h>
#include <teselo/text.h>
#include <teselo/tileset.h>
#include <teselo/world.h>

#endif
