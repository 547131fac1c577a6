/* The chain's buffer, and the loop that fills it. */
#include "bake/base/parallel.h"
#include "bake/model/chain/shape.h"
#include "src/tiles/layout.h"

enum { MAGIC = VISTA_TAG('V', 'C', 'H', '1'), MAX_VERTICES = 1 << 26, MAX_INDICES = 3 << 24 };

/* The levels follow it in order, each as its vertices and then its indices. */
typedef struct header {
    uint32_t magic, level_count;
    struct level_record {
        uint32_t vertex_count, index_count;
        float error;
    } levels[VISTA_MAX_LEVELS];
} header;

typedef struct output {
    uint8_t *buffer;
    size_t size, capacity;
    header head;
} output;

static uint64_t level_bytes(uint64_t vertices, uint64_t indices)
{
    return vertices * sizeof(vista_chain_vertex) + indices * sizeof(uint32_t);
}

/* A level that does not get at least halfway to its target ends the chain. */
static uint32_t most_triangles_after(uint32_t triangles, float ratio)
{
    return (uint32_t)(triangles * (1.0 + ratio) / 2);
}

static vista_status read_options(const vista_chain_input *given, vista_chain_input *in,
                                 vista_error *error)
{
    vista_read_sized(in, sizeof *in, given);
    in->levels = in->levels ? in->levels : 3;
    in->ratio = in->ratio != 0 ? in->ratio : 0.5f;
    if (in->levels > VISTA_MAX_LEVELS)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "levels: must be from 1 to %d",
                          VISTA_MAX_LEVELS);
    if (!(in->ratio > 0 && in->ratio < 1))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "ratio: must be between 0 and 1");
    if (!in->index_count || in->index_count % 3)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "index_count: must be 3, 6, 9 or so on");
    if (in->vertex_count > MAX_VERTICES || in->index_count > MAX_INDICES)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d vertices or %d triangles",
                          MAX_VERTICES, MAX_INDICES / 3);
    if (in->attribute_size > 256 || in->stride > 256 || in->stride % 4 ||
        (in->stride && in->stride < VISTA_MAX(12, in->attribute_size)))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "stride: must be a multiple of 4, up to 256, that holds the attributes");
    return VISTA_OK;
}

static vista_status check_arrays(const vista_chain_input *in, vista_error *error)
{
    if (!in->positions || !in->indices)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "positions and indices must be given");
    for (uint32_t i = 0; i < in->index_count; i++)
        if (in->indices[i] >= in->vertex_count)
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "indices[%u]: past the last vertex", i);
    size_t floats = in->stride ? in->stride / sizeof(float) : 3;
    for (uint32_t i = 0; i < in->vertex_count * 3; i++)
        if (!(fabsf(in->positions[i / 3 * floats + i % 3]) <= 1e15f))
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "vertex %u: its position is not a number within 1e15", i / 3);
    return VISTA_OK;
}

size_t vista_chain_bound(const vista_chain_input *input)
{
    vista_chain_input in;
    if (read_options(input, &in, NULL) != VISTA_OK)
        return 0;
    uint64_t bytes = sizeof(header) + level_bytes(in.vertex_count, in.index_count);
    for (uint32_t level = 1, triangles = in.index_count / 3; level < in.levels; level++) {
        triangles = most_triangles_after(triangles, in.ratio);
        bytes += level_bytes(triangles * 3, triangles * 3);
    }
    return (size_t)bytes;
}

/* Lists the next level and yields the place of its vertices. */
static vista_status begin_level(output *out, struct level_record record,
                                vista_chain_vertex **vertices, vista_error *error)
{
    uint64_t end = out->size + level_bytes(record.vertex_count, record.index_count);
    if (end > out->capacity)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT,
                          "the buffer is too small; vista_chain_bound gives a size that is not");
    *vertices = (vista_chain_vertex *)(out->buffer + out->size);
    out->size = (size_t)end;
    out->head.levels[out->head.level_count++] = record;
    return VISTA_OK;
}

static vista_status write_input(output *out, const vista_shape *shape, vista_error *error)
{
    const vista_chain_input *in = shape->input;
    vista_chain_vertex *vertices;
    VISTA_TRY(begin_level(out, (struct level_record){in->vertex_count, in->index_count, 0},
                          &vertices, error));
    for (uint32_t v = 0; v < in->vertex_count; v++)
        vertices[v] = vista_shape_vertex(shape, v);
    memcpy(vertices + in->vertex_count, in->indices, in->index_count * sizeof(uint32_t));
    return VISTA_OK;
}

/* Each level is made from the input: errors do not add up, and threads can share the work. */
typedef struct draft {
    vista_arena arena;
    vista_corners corners;
    uint32_t *indices, vertex_count;
    float error;
} draft;

typedef struct workshop {
    const vista_shape *shape;
    output *out;
    draft drafts[VISTA_MAX_LEVELS]; /* from level 1 */
} workshop;

static bool are_equal(const vista_chain_vertex *a, const vista_chain_vertex *b)
{
    bool equal = true;
    for (int axis = 0; axis < 3; axis++)
        equal &= a->position[axis] == b->position[axis] && a->normal[axis] == b->normal[axis];
    return equal;
}

/* Turns the corners into vertices and indices. Only corners of one source can be equal, and looking
 * at the last few of those bounds the time. */
static bool share_corners(draft *d, uint32_t source_count)
{
    enum { LOOK_BACK = 16 };
    vista_chain_vertex *all = d->corners.items;
    uint32_t *latest, *earlier;
    if (!VISTA_TAKE(&d->arena, d->indices, d->corners.count) ||
        !VISTA_TAKE(&d->arena, earlier, d->corners.count) ||
        !VISTA_TAKE(&d->arena, latest, source_count))
        return false;
    memset(latest, 0xff, source_count * sizeof *latest);
    for (uint32_t i = 0; i < d->corners.count; i++) {
        uint32_t twin = latest[all[i].source];
        for (int tries = 1; twin != VISTA_NONE && !are_equal(&all[twin], &all[i]); tries++)
            twin = tries < LOOK_BACK ? earlier[twin] : VISTA_NONE;
        if (twin == VISTA_NONE) {
            twin = d->vertex_count++;
            earlier[twin] = latest[all[i].source];
            latest[all[i].source] = twin;
            all[twin] = all[i];
        }
        d->indices[i] = twin;
    }
    return true;
}

/* Twigs are mostly hidden, so they give triangles to the leaves, the more so the leafier the model
 * is. A trunk is left enough to stay a trunk. */
static uint32_t triangles_for_wood(const vista_shape *shape, uint32_t even_share)
{
    enum { TRUNK = 256, THINNEST_TRUNK = 12 };
    const double leafiness = shape->area > 0 ? shape->card_area / shape->area : 0;
    const uint32_t least = VISTA_CLAMP(even_share, THINNEST_TRUNK, TRUNK);
    const uint32_t left = (uint32_t)(even_share * (1 - leafiness / 2));
    return VISTA_MIN(VISTA_MAX(left, least), shape->solid_count);
}

static vista_status draft_level(void *user, size_t index, unsigned worker, vista_error *error)
{
    (void)worker;
    const vista_shape *shape = ((workshop *)user)->shape;
    draft *d = &((workshop *)user)->drafts[index];
    uint32_t target = shape->input->index_count / 3, solid = shape->solid_count;
    for (size_t i = 0; i <= index; i++) {
        target = (uint32_t)(target * (double)shape->input->ratio);
        solid = (uint32_t)(solid * (double)shape->input->ratio);
    }
    if (shape->card_count)
        solid = triangles_for_wood(shape, solid);
    vista_corners *c = &d->corners;
    if (!VISTA_TAKE(&d->arena, c->items, shape->input->index_count) ||
        !vista_solid_simplify(shape, solid, c, &d->error) ||
        !vista_cards_thin(shape, target - VISTA_MIN(c->count / 3, target), c, &d->error) ||
        !share_corners(d, shape->input->vertex_count))
        return VISTA_FAIL_MEMORY(error);
    return VISTA_OK;
}

static vista_status write_level(output *out, const draft *d, float distance, vista_error *error)
{
    vista_chain_vertex *vertices;
    uint32_t count = d->corners.count;
    VISTA_TRY(begin_level(out, (struct level_record){d->vertex_count, count, distance}, &vertices,
                          error));
    memcpy(vertices, d->corners.items, d->vertex_count * sizeof *vertices);
    memcpy(vertices + d->vertex_count, d->indices, count * sizeof *d->indices);
    return VISTA_OK;
}

static vista_status accept_level(void *user, size_t index, vista_error *error)
{
    workshop *w = user;
    const vista_chain_input *in = w->shape->input;
    draft *d = &w->drafts[index];
    const struct level_record *last = &w->out->head.levels[w->out->head.level_count - 1];
    float distance = fmaxf(d->error, last->error);
    bool follows = w->out->head.level_count == index + 1 && d->corners.count &&
                   d->corners.count / 3 <= most_triangles_after(last->index_count / 3, in->ratio) &&
                   !(in->max_error > 0 && distance > in->max_error);
    vista_status status = follows ? write_level(w->out, d, distance, error) : VISTA_OK;
    vista_arena_free(&d->arena);
    return status;
}

static vista_status write_levels(output *out, const vista_shape *shape, vista_error *error)
{
    VISTA_TRY(write_input(out, shape, error));
    workshop w = {.shape = shape, .out = out};
    vista_jobs jobs = {shape->input->levels - 1, VISTA_MAX(shape->input->threads, 1), &w,
                       draft_level, accept_level};
    vista_status status = vista_jobs_run(&jobs, error);
    for (size_t i = 0; i < jobs.count; i++)
        vista_arena_free(&w.drafts[i].arena);
    return status;
}

vista_status vista_chain_build(const vista_chain_input *input, void *buffer, size_t capacity,
                               size_t *size, vista_error *error)
{
    vista_chain_input in;
    VISTA_TRY(read_options(input, &in, error));
    VISTA_TRY(check_arrays(&in, error));
    if (!buffer || (uintptr_t)buffer % 4)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "the buffer must be aligned to 4 bytes");
    output out = {buffer, sizeof(header), capacity, {.magic = MAGIC}};
    vista_shape shape;
    vista_status status = vista_shape_prepare(&shape, &in) ? write_levels(&out, &shape, error)
                                                           : VISTA_FAIL_MEMORY(error);
    vista_shape_free(&shape);
    VISTA_TRY(status);
    memcpy(buffer, &out.head, sizeof out.head);
    *size = out.size;
    return VISTA_OK;
}

uint32_t vista_chain_level_count(const void *chain, size_t size)
{
    const header *head = chain;
    bool sound = chain && (uintptr_t)chain % 4 == 0 && size >= sizeof *head &&
                 head->magic == MAGIC && head->level_count <= VISTA_MAX_LEVELS;
    return sound ? head->level_count : 0;
}

vista_status vista_chain_parse(const void *chain, size_t size, uint32_t index,
                               vista_chain_level *level, vista_error *error)
{
    uint32_t count = vista_chain_level_count(chain, size);
    if (!count)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "not a chain of levels");
    if (index >= count)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "level %u: the chain has %u", index, count);
    const struct level_record *records = ((const header *)chain)->levels, *r = &records[index];
    uint64_t offset = sizeof(header), bytes = level_bytes(r->vertex_count, r->index_count);
    for (uint32_t i = 0; i < index; i++)
        offset += level_bytes(records[i].vertex_count, records[i].index_count);
    if (offset + bytes > size || r->index_count % 3)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "level %u: the chain is cut short", index);
    const vista_chain_vertex *vertices = (const void *)((const uint8_t *)chain + offset);
    const uint32_t *indices = (const uint32_t *)(vertices + r->vertex_count);
    bool sound = true;
    for (uint32_t i = 0; i < r->index_count; i++)
        sound &= indices[i] < r->vertex_count;
    for (uint32_t v = 0; v < r->vertex_count; v++)
        sound &= vertices[v].source < records[0].vertex_count;
    if (!sound)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "level %u: an index is out of range", index);
    vista_chain_level parsed = {level->size,    r->vertex_count, r->index_count, r->error,
                                (size_t)offset, (size_t)bytes,   vertices,       indices};
    memcpy(level, &parsed, VISTA_MIN(level->size, sizeof parsed));
    return VISTA_OK;
}

uint64_t vista_chain_hash(const void *chain, size_t size)
{
    return vista_hash_bytes(VISTA_FNV_START, chain, size);
}
