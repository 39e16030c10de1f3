#include <teselo/base.h>

const char *teselo_version(void)
{
    return PACKAGE_VERSION;
}
