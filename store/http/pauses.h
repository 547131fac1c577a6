/* A Retry-After header holds for every connection of the process to that host. Any thread may call
 * these. */
#ifndef VISTA_STORE_HTTP_PAUSES_H
#define VISTA_STORE_HTTP_PAUSES_H

#include "src/base/error.h"

void vista_host_pause(const char *url, double seconds);
double vista_host_pause_left(const char *url);
/* Fails while there is a pause. */
vista_status vista_host_check_pause(const char *url, vista_error *error);

#endif
