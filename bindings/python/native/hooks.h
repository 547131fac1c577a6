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

void hook_vista_bake_options_progress(void *inbox, const char *stage, double done);
void hook_vista_bake_options_warning(void *inbox, const char *message);
void hook_vista_bake_options_input(void *inbox, const char *path);
bool hook_vista_bake_options_should_stop(void *inbox); /* its attribute `should_stop` */

#endif
