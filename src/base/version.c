#include <vistalod/base.h>

const char *vista_version(void)
{
    return VISTA_VERSION;
}
