/* The callbacks that the library is given. None calls into Python code. Each appends a tuple of its
 * name and its arguments to an inbox, which is a list that the package reads once the call is over.
 */
#ifndef VISTA_PYTHON_HOOKS_H
#define VISTA_PYTHON_HOOKS_H

#include "schema.h"

vista_config_visitor hook_vista_config_visitor;
vista_log_callback hook_vista_log_callback;
vista_route_callback hook_vista_route_callback;
vista_stale_edit_visitor hook_vista_stale_edit_visitor;
vista_zone_visitor hook_vista_zone_visitor;

/* Its inbox is a bytearray, which becomes a structured array. */
vista_instance_visitor hook_vista_instance_visitor;

vista_status hook_vista_trace_sink_write(void *inbox, const void *events, size_t size,
                                         vista_error *error);
double hook_vista_trace_sink_clock(void *inbox);
vista_status hook_vista_trace_sink_close(void *inbox, vista_error *error);

#endif
