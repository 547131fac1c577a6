/* Comes before a dependency's C file, and turns its use of the C heap into working memory. */
#include <stdlib.h>

#include "store/platform/working_memory.h"

#define malloc vista_working_allocate
#define free vista_working_release
