/* Taking a file of rows into the world: its set, its rows' ids, and what went wrong with them. */
#ifndef VISTA_BAKE_INTAKE_H
#define VISTA_BAKE_INTAKE_H

#include "bake/rows/rows.h"
#include "bake/stage/stage.h"
#include "bake/world/sets.h"
#include "src/base/index.h"

enum { VISTA_LISTED_FAULTS = 10 };

typedef struct vista_intake {
    const vista_stage *stage;
    vista_rows rows;
    vista_set set;
    int *kept_columns;
    size_t row_count;
    size_t outside_count,
        cropped_count; /* of the terrain and of the area: the caller counts them */
    bool has_own_ids;

    vista_index claimed; /* the number of the row that has each id */
    size_t fault_count, faulty_rows[VISTA_LISTED_FAULTS];
    vista_error first_fault;
} vista_intake;

/* Reads one row. VISTA_ERROR_MEMORY and VISTA_ERROR_ARGUMENT end the bake, and any other failure
 * makes it a bad row. */
typedef vista_status vista_row_reader(void *user, vista_intake *intake, vista_error *error);

/* Reads every row. Bad ones fail it, or are warned of if the user asked to skip them. Call
 * vista_intake_end whatever the outcome. */
vista_status vista_intake_read(vista_intake *intake, const vista_stage *stage,
                               const vista_rows_spec *spec, vista_row_reader *read, void *user,
                               vista_error *error);
/* Warns of the rows and lines that were left out, unless the outcome was a failure. */
void vista_intake_end(vista_intake *intake, vista_status outcome);

/* Brings a row's height to the world's kind. `at` is on the world's plane. */
vista_status vista_intake_height(const vista_intake *intake, vista_point at, double *y,
                                 vista_error *error);

/* "line" or "feature": what the rows' numbers count. */
const char *vista_intake_row_word(const vista_intake *intake);

/* Puts the id that the row's id column gives in `id`, if it gives one, and says so. */
vista_status vista_intake_own_id(const vista_intake *intake, uint64_t *id, bool *found,
                                 vista_error *error);

/* The last step for a good row: keeps its columns, or fails if an earlier row has the id. */
vista_status vista_intake_claim(vista_intake *intake, uint64_t id, bool is_own, vista_error *error);

#endif
