/* Edits name models and sets, since their numbers change with every patch and mount. */
#ifndef VISTA_EDIT_MEANINGS_H
#define VISTA_EDIT_MEANINGS_H

#include "src/step/step.h"

enum { VISTA_LASTING_NAME_SIZE = 256 };

/* What a name is in the stack on show. Either may be VISTA_NONE. */
typedef struct vista_meaning {
    uint32_t model, set;
    float center[3], radius; /* of the model's sphere */
} vista_meaning;

typedef VISTA_ARRAY(vista_meaning) vista_meanings; /* by the number of a name, 0 included */

/* `name` may be NULL. */
vista_meaning vista_meaning_of(const vista_step *step, const char *name);

/* A model's name. One like "oak@1" depends on the order of mounting, so for that it is one that
 * follows from the mount's ids, in `buffer`. */
const char *vista_lasting_name(const vista_stack *stack, uint32_t model,
                               char buffer[VISTA_LASTING_NAME_SIZE]);

#endif
