/* Finding columns by the names that people give them. */
#ifndef VISTA_BAKE_COLUMNS_H
#define VISTA_BAKE_COLUMNS_H

#include "bake/world/description.h"

enum { VISTA_NO_COLUMN = -1 };

/* Letter case, punctuation and a unit in brackets do not count, unless two headers differ in
 * nothing else. `column` may become VISTA_NO_COLUMN. */
vista_status vista_column_find(vista_texts headers, const char *name, int *column,
                               vista_error *error);
/* The same, and it must be there. */
vista_status vista_column_require(vista_texts headers, const char *name, int *column,
                                  vista_error *error);

/* Gives each role its column, or VISTA_NO_COLUMN. `has_geometry`
 * says that positions do not come from columns. */
vista_status vista_columns_match(vista_texts headers, const vista_rows_spec *spec,
                                 bool has_geometry, int columns[VISTA_COLUMN_COUNT],
                                 vista_error *error);

#endif
