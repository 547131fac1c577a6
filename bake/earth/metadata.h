/* How a world's ids and properties are named in the metadata of 3D Tiles, going out and coming in.
 */
#ifndef VISTA_BAKE_EARTH_METADATA_H
#define VISTA_BAKE_EARTH_METADATA_H

/* The property that holds a feature's id. */
#define VISTA_ID_PROPERTY "vistalod_id"

/* In a property's extras. The first is its key, where that is no identifier. The second is true if
 * its strings are JSON. */
#define VISTA_KEY_EXTRA "vistalodKey"
#define VISTA_JSON_EXTRA "vistalodJson"

/* In a mesh's extras: the category of its model. */
#define VISTA_CATEGORY_EXTRA "vistalodCategory"

#endif
