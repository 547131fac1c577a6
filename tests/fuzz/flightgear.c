/* FlightGear's lists of objects, and its terrain. */
#include "bake/flightgear/btg.h"
#include "bake/flightgear/sign_text.h"
#include "bake/flightgear/stg.h"
#include "store/text/text.h"
#include "tests/fuzz/target.h"

static void prepare_stg(seed_list *seeds)
{
    add_seed_text(seeds, "# terrain\nOBJECT_BASE 3121456.btg\r\nOBJECT LIRJ.btg\n\n"
                         "OBJECT_SIGN {@R}16-34{@@,@Y2,^lu,r2} 10.24 42.76 9 250 2\n");
    add_seed_text(seeds, "OBJECT_SHARED Models/mast.xml 10.2356 42.7552 12.5 180.0 # a note\r"
                         "OBJECT_STATIC_AGL\thut.ac -179.9 -89 0 90 1.5 -2e0");
}

static bool run_stg(vista_bytes input)
{
    char *text;
    size_t length;
    if (vista_text_decode(input.data, input.size, &text, &length, &test_error) != VISTA_OK)
        return false;
    bool accepted = true;
    vista_stg_line line;
    for (char *rest = text; vista_stg_next(&rest, &line);) {
        require(strlen(line.token) + strlen(line.name) <= length);
        if (line.kind == VISTA_STG_STATIC || line.kind == VISTA_STG_SHARED)
            require(*line.name && fabs(line.place.latitude) <= 90 &&
                    isfinite(line.place.longitude + line.place.height + line.heading + line.pitch +
                             line.roll));
        if (line.kind == VISTA_STG_SIGN)
            require(vista_sign_parse(line.name, line.size).height > 0);
        accepted &= line.kind < VISTA_STG_UNKNOWN;
    }
    free(text);
    return accepted;
}

const fuzz_target stg_target = {"stg", prepare_stg, run_stg, true, 2000};

typedef struct btg_draft {
    vista_buffer bytes;
    size_t word; /* the size of counts and indices */
} btg_draft;

static void put(btg_draft *d, uint32_t number, size_t size)
{
    require(vista_buffer_append(&d->bytes, &number, size));
}

static void begin_object(btg_draft *d, uint32_t type, uint32_t properties)
{
    put(d, type, 1);
    put(d, properties, d->word);
    put(d, 1, d->word);
}

static void put_sized(btg_draft *d, const void *bytes, size_t size)
{
    put(d, (uint32_t)size, 4);
    require(vista_buffer_append(&d->bytes, bytes, size));
}

/* Its corners each name a vertex and a normal. */
static void put_triangles(btg_draft *d, uint32_t type, uint32_t corners)
{
    begin_object(d, type, 3);
    put(d, 0, 1), put_sized(d, "Grass", 5);
    put(d, 1, 1), put_sized(d, "\3", 1);
    put(d, 2, 1), put_sized(d, &(uint32_t){0}, 4);
    put(d, (uint32_t)(d->word * 2 * corners), 4);
    for (uint32_t i = 0; i < corners; i++)
        put(d, i, d->word), put(d, 0, d->word);
}

static void prepare_btg(seed_list *seeds)
{
    static const double center[4] = {6378137, 0, 0};
    static const float square[] = {0, 0, 0, 0, 9, 0, 0, 0, 9, 0, 9, 9};
    for (uint32_t version = 7; version <= 10; version += 3) {
        btg_draft d = {.word = version == 7 ? 2 : 4};
        put(&d, version, 2), put(&d, 'S' << 8 | 'G', 2), put(&d, 0, 4), put(&d, 7, d.word);
        begin_object(&d, 0, 0), put_sized(&d, center, 28);
        begin_object(&d, 1, 0), put_sized(&d, square, sizeof square);
        begin_object(&d, 2, 0), put_sized(&d, "\xff\x80\x80", 3);
        put_triangles(&d, 9, 2); /* lights */
        put_triangles(&d, 10, 3);
        put_triangles(&d, 11, 4);
        put_triangles(&d, 12, 4);
        require(VISTA_PUSH(NULL, *seeds, (vista_bytes){d.bytes.items, d.bytes.count}));
    }
}

static void check_btg(const vista_btg *btg)
{
    VISTA_EACH (const vista_btg_triangle, triangle, btg->triangles)
        for (int i = 0; i < 3; i++) {
            const uint32_t normal = triangle->normals[i];
            require(triangle->vertices[i] < btg->vertices.count &&
                    isfinite(vista_length(btg->vertices.items[triangle->vertices[i]])));
            require(normal == VISTA_NONE || normal < btg->normals.count);
        }
    VISTA_EACH (const vista_btg_light, light, btg->lights)
        require(light->vertex < btg->vertices.count && light->group < btg->light_groups.count &&
                (light->normal == VISTA_NONE || light->normal < btg->normals.count));
    size_t end = 0;
    VISTA_EACH (const vista_btg_group, group, btg->groups) {
        require(group->end > end && strlen(group->material) < sizeof group->material);
        end = group->end;
    }
    require(end == btg->triangles.count);
}

static bool run_btg(vista_bytes input)
{
    vista_btg btg;
    const bool accepted = vista_btg_parse(input, &btg, &test_error) == VISTA_OK;
    if (accepted)
        check_btg(&btg);
    vista_btg_free(&btg);
    return accepted;
}

const fuzz_target btg_target = {"btg", prepare_btg, run_btg, .rounds = 2000};
