/* One line of a FlightGear .stg file, which lists what stands in a bucket. */
#ifndef VISTA_BAKE_STG_H
#define VISTA_BAKE_STG_H

#include "src/tiles/ellipsoid.h"

typedef enum vista_stg_kind {
    VISTA_STG_BLANK,
    VISTA_STG_BASE,    /* the bucket's terrain */
    VISTA_STG_AIRPORT, /* more terrain, which may reach into other buckets */
    VISTA_STG_STATIC,  /* a model beside the file */
    VISTA_STG_SHARED,
    VISTA_STG_SIGN,
    VISTA_STG_UNBAKED, /* lamps that light the scene, and lists */
    VISTA_STG_UNKNOWN,
    VISTA_STG_MALFORMED
} vista_stg_kind;

typedef struct vista_stg_line {
    vista_stg_kind kind;
    const char *token, *name;
    bool is_above_ground;
    vista_geodetic place;
    double heading, pitch, roll; /* degrees; the heading turns anticlockwise from south */
    int size;                    /* of a sign */
} vista_stg_line;

/* Reads the line at `*text`, cutting its words apart, and moves on. False at the end. */
bool vista_stg_next(char **text, vista_stg_line *line);

#endif
