#include "base/surface.h"

size_t teselo_format_bytes(enum teselo_format format)
{
    return tsl_format_bytes(format);
}
