/* A small world with ground materials, cover, a road and water. */
#ifndef VISTA_TESTS_GROUND_PARISH_H
#define VISTA_TESTS_GROUND_PARISH_H

#include <vistalod/vistalod.h>

#include "tests/bake/fixture.h"

/* 1,280 m square about the origin. It rises by 1 in 10 to the east, from 100 m at x = 0, and by 2
 * in 1 beyond x = 500. A road 6 m wide runs south along x = 0, a river along z = 400, and a lake at
 * 80 m lies between x = -250 and -150 and z = -50 and 50. A hut stands at 20, 0. */
#define PARISH_MATERIALS                                                                           \
    "'materials': [{'name': 'grass', 'color': '#40a020'}, {'name': 'sand', 'color': '#e0c080', "   \
    "'maxHeight': 60}, "                                                                           \
    "{'name': 'rock', 'color': '#808080', 'minSlope': 45}, {'name': 'clay', 'color': '#a04020', "  \
    "'mask': 'field.csv'}]"

/* Writes the files. `terrain` and `more` are JSON members, or "". */
const char *parish_description(const char *terrain, const char *more);
/* With all of it and cover. It is baked once. */
const char *parish(void);

/* All of it is in memory. */
vista_scene *open_parish(const char *path);

/* The name of the material underfoot, or "". */
const char *material_at(const vista_scene *scene, double x, double z);

#endif
