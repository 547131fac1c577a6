/* How a model is to be read and baked. */
#ifndef VISTA_BAKE_MODEL_SOURCE_OPTIONS_H
#define VISTA_BAKE_MODEL_SOURCE_OPTIONS_H

#include <stddef.h>
#include <stdint.h>

typedef enum vista_up_axis {
    VISTA_UP_DEFAULT, /* what the file says, or else +Y */
    VISTA_UP_Y,
    VISTA_UP_Z
} vista_up_axis;

typedef enum vista_choice { VISTA_AUTOMATIC, VISTA_YES, VISTA_NO } vista_choice;

/* Takes one line, on the thread that is baking. */
typedef void vista_warning_sink(void *user, const char *message);

/* Zero is every field's default. What is left automatic comes from the passport in the file, if it
 * has one. */
typedef struct vista_model_options {
    const char *source;
    const char *name;     /* NULL: the file's name without its extension */
    const char *category; /* NULL: the passport's, or else "props" */
    const char *tags;     /* one to a line */
    double scale;         /* 0: 1 */
    double height;        /* above 0: scale the model to this many metres, whatever `scale` is */
    double unit;          /* metres in one of the file's units; 0: what the file says, or 1 */
    vista_up_axis up;
    uint32_t levels;       /* 1 to VISTA_MAX_LEVELS; 0: as many as suit the model */
    float ratio;           /* of each level's triangles to those of the one before */
    vista_choice impostor; /* automatic: for vegetation */
    vista_choice casts_shadows;
    unsigned collider; /* a vista_collider_shape plus 1; 0: what suits the category */
    /* Of a scene's nodes: which of their extras to keep, or "name". */
    const char *const *keep;
    size_t keep_count;
    /* Names of nodes to leave out, each between two line ends; not for glTF. If that leaves
     * nothing, baking fails with VISTA_ERROR_NOT_FOUND. */
    const char *hidden;
    /* A folder, with its last slash, to look in first for textures; and a name that takes the place
     * of every texture's. Either may be NULL. */
    const char *texture_folder, *texture;
    const char *output; /* what is being written, which must be none of its files; may be NULL */
    const struct vista_reporter *reporter; /* is told of its files; may be NULL */
    vista_warning_sink *warn;              /* may be NULL */
    void *user;
} vista_model_options;

#endif
