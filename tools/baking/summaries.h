/* What the baking commands do, for the help of both executables. */
#ifndef VISTA_TOOLS_BAKING_SUMMARIES_H
#define VISTA_TOOLS_BAKING_SUMMARIES_H

#define BAKE_SUMMARY                                                                               \
    "Make a world from a description, height maps, scenes, 3D Tiles or FlightGear scenery."
#define MERGE_SUMMARY "Join the shards of a bake into a world."
#define LOD_SUMMARY "Add levels of detail to one model."
#define EXPORT_SUMMARY "Write a world as 3D Tiles, GLB, a GeoTIFF or a GeoPackage."

#endif
