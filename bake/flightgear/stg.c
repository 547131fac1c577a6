#include "bake/flightgear/stg.h"

#include <cpl_conv.h>

#include "src/base/memory.h"

#define MAX_HEIGHT 1e6

static const struct {
    const char *token;
    vista_stg_kind kind;
} tokens[] = {{"OBJECT_BASE", VISTA_STG_BASE},
              {"OBJECT", VISTA_STG_AIRPORT},
              {"OBJECT_STATIC", VISTA_STG_STATIC},
              {"OBJECT_STATIC_AGL", VISTA_STG_STATIC},
              {"OBJECT_SHARED", VISTA_STG_SHARED},
              {"OBJECT_SHARED_AGL", VISTA_STG_SHARED},
              {"OBJECT_BUILDING_MESH_ROUGH", VISTA_STG_STATIC},
              {"OBJECT_BUILDING_MESH_DETAILED", VISTA_STG_STATIC},
              {"OBJECT_ROAD_ROUGH", VISTA_STG_STATIC},
              {"OBJECT_ROAD_DETAILED", VISTA_STG_STATIC},
              {"OBJECT_RAILWAY_ROUGH", VISTA_STG_STATIC},
              {"OBJECT_RAILWAY_DETAILED", VISTA_STG_STATIC},
              {"OBJECT_SIGN", VISTA_STG_SIGN},
              {"OBJECT_SIGN_AGL", VISTA_STG_SIGN},
              {"OBJECT_LIGHT", VISTA_STG_UNBAKED},
              {"BUILDING_LIST", VISTA_STG_UNBAKED},
              {"TREE_LIST", VISTA_STG_UNBAKED},
              {"LIGHT_LIST", VISTA_STG_UNBAKED},
              {"LINE_FEATURE_LIST", VISTA_STG_UNBAKED},
              {"AREA_FEATURE_LIST", VISTA_STG_UNBAKED},
              {"COASTLINE_LIST", VISTA_STG_UNBAKED}};

/* "" when there are no more. */
static const char *next_word(char **rest)
{
    static const char spaces[] = " \t\v\f";
    char *word = *rest + strspn(*rest, spaces), *end = word + strcspn(word, spaces);
    *rest = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

static bool read_number(char **rest, bool is_needed, double limit, double *number)
{
    const char *word = next_word(rest);
    char *end;
    *number = CPLStrtod(word, &end);
    return *word ? !*end && fabs(*number) <= limit : !is_needed;
}

static bool read_pose(char **rest, vista_stg_line *line)
{
    const double any_angle = 1e6;
    return read_number(rest, true, 360, &line->place.longitude) &&
           read_number(rest, true, 90, &line->place.latitude) &&
           read_number(rest, true, MAX_HEIGHT, &line->place.height) &&
           read_number(rest, false, any_angle, &line->heading) &&
           read_number(rest, false, any_angle, &line->pitch) &&
           read_number(rest, false, any_angle, &line->roll);
}

bool vista_stg_next(char **text, vista_stg_line *line)
{
    char *rest = *text, *end = rest + strcspn(rest, "\r\n");
    if (!*rest)
        return false;
    *text = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    rest[strcspn(rest, "#")] = '\0';
    *line = (vista_stg_line){.token = next_word(&rest)};
    line->name = next_word(&rest);
    line->kind = *line->token ? VISTA_STG_UNKNOWN : VISTA_STG_BLANK;
    line->is_above_ground = strstr(line->token, "_AGL") != NULL;
    for (size_t i = 0; i < VISTA_COUNT_OF(tokens); i++)
        if (!strcmp(line->token, tokens[i].token))
            line->kind = tokens[i].kind;
    const bool is_model = line->kind == VISTA_STG_STATIC || line->kind == VISTA_STG_SHARED ||
                          line->kind == VISTA_STG_SIGN;
    const bool is_ground = line->kind == VISTA_STG_BASE || line->kind == VISTA_STG_AIRPORT;
    if ((is_model && !read_pose(&rest, line)) || (is_ground && !*line->name))
        line->kind = VISTA_STG_MALFORMED;
    if (line->kind == VISTA_STG_SIGN) /* its size stands where a model has its pitch */
        line->size = (int)line->pitch, line->pitch = line->roll = 0;
    return true;
}
