/* Keeping a bake's output off the files that it reads. */
#ifndef VISTA_BAKE_OUTPUT_H
#define VISTA_BAKE_OUTPUT_H

#include "bake/base/report.h"
#include "bake/description/description.h"

/* Refuses an output path that is the description or a file that it names, and reports those as
 * inputs. The files that its models name are checked as each model is read. */
vista_status vista_description_guard(vista_description *description, const char *output,
                                     const vista_reporter *reporter, vista_error *error);

#endif
