/* The island's CSV files. */
#include "store/platform/platform.h"
#include "tools/island/island.h"

/* A list takes its name only once it is complete. */
static const char *draft_of(const island *land, const char *name)
{
    static char path[4200];
    snprintf(path, sizeof path, "%s" VISTA_DRAFT_ENDING, island_path(land, name));
    return path;
}

FILE *begin_list(const island *land, const char *name, const char *header)
{
    FILE *list = fopen(draft_of(land, name), "w");
    if (!list || fputs(header, list) < 0)
        check(VISTA_FAIL(&island_error, VISTA_ERROR_IO, "%s: cannot be written",
                         island_path(land, name)));
    return list;
}

void end_list(const island *land, const char *name, FILE *list)
{
    const char *draft = draft_of(land, name);
    if (fclose(list) || rename(draft, island_path(land, name)))
        check(VISTA_FAIL(&island_error, VISTA_ERROR_IO, "%s: cannot be written",
                         island_path(land, name)));
}

/* A map's second coordinate runs north. */
void write_point(FILE *list, vista_vec3 point, bool is_first)
{
    fprintf(list, "%s%.1f %.1f", is_first ? "" : ",", point.x, -point.z);
}

void write_road(FILE *list, const vista_vec3 *points, size_t count, double width)
{
    fputs("\"LINESTRING(", list);
    for (size_t i = 0; i < count; i++)
        write_point(list, points[i], i == 0);
    fprintf(list, ")\",%g\n", width);
}
