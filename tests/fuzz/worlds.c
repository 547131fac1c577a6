/* A scene in a sample world that has one blob replaced: its manifest, a page or some content. The
 * bytes come in decoded, as they would from a stranger who has made their checksum right. */
#include "tests/fuzz/samples.h"

/* An input is this, and then the blob. */
typedef struct choice {
    uint8_t world, extras;
    uint16_t blob;
    uint32_t unused;
} choice;

enum { MOST_LOADS = 256, SEEDS_OF_A_KIND = 12 };

/* A tour of the globe loads the whole sea, and takes ten times as long. */
static unsigned most_seeds(unsigned world)
{
    return world == SAMPLE_GLOBE ? 1 : SEEDS_OF_A_KIND;
}

static struct {
    const sample *world;
    const sample_blob *replaced;
    vista_bytes replacement;
    bool *was_loaded; /* for each blob; or NULL */
    vista_load *done[MOST_LOADS];
    size_t done_count;
} source;

static const sample_blob *blob_named(uint64_t hash)
{
    VISTA_EACH (const sample_blob, blob, source.world->blobs)
        if (blob->hash == hash)
            return blob;
    return NULL;
}

static void start(void *user, vista_load *load)
{
    (void)user;
    const sample_blob *blob = blob_named(load->hash);
    uint8_t *buffer = blob ? vista_load_buffer(load) : NULL;
    require(source.done_count < MOST_LOADS);
    source.done[source.done_count++] = load;
    if (!buffer) {
        vista_load_fail(load, "no such blob");
        return;
    }
    const vista_bytes bytes = blob == source.replaced ? source.replacement : blob->decoded;
    memset(buffer, 0, load->size);
    memcpy(buffer, bytes.data, bytes.size < load->size ? bytes.size : load->size);
    vista_load_finish(load);
    if (source.was_loaded)
        source.was_loaded[blob - source.world->blobs.items] = true;
}

static vista_load *poll(void *user)
{
    (void)user;
    return source.done_count ? source.done[--source.done_count] : NULL;
}

static bool run_with(choice chosen, vista_bytes replacement)
{
    const sample *world = source.world = sample_world(chosen.world % SAMPLE_COUNT);
    source.replaced = &world->blobs.items[chosen.blob % world->blobs.count];
    source.replacement = replacement;
    source.done_count = 0;
    const vista_bytes manifest =
        source.replaced == world->blobs.items ? replacement : world->blobs.items->decoded;
    const vista_world_def def = {sizeof def, manifest.data, manifest.size,
                                 .source =
                                     &(vista_source){sizeof(vista_source), NULL, start, poll}};
    vista_scene *scene = tour_scene(chosen.extras);
    const bool accepted = vista_scene_set_world(scene, &def, &test_error) == VISTA_OK &&
                          tour(scene, world->middle, chosen.extras);
    vista_scene_destroy(scene);
    return accepted;
}

static bool run_world(vista_bytes input)
{
    choice chosen;
    if (input.size <= sizeof chosen)
        return false;
    memcpy(&chosen, input.data, sizeof chosen);
    return run_with(chosen, (vista_bytes){input.data + sizeof chosen, input.size - sizeof chosen});
}

static void add_blob(seed_list *seeds, choice chosen)
{
    const vista_bytes blob = sample_world(chosen.world)->blobs.items[chosen.blob].decoded;
    uint8_t *input = malloc(sizeof chosen + blob.size);
    require(input);
    memcpy(input, &chosen, sizeof chosen);
    memcpy(input + sizeof chosen, blob.data, blob.size);
    require(VISTA_PUSH(NULL, *seeds, (vista_bytes){input, sizeof chosen + blob.size}));
}

static void prepare_manifests(seed_list *seeds)
{
    static const uint8_t extras[] = {0, TOUR_ROUTES, TOUR_ROUTES | TOUR_IGNORES_NAV_LAYER,
                                     TOUR_PLANS | TOUR_HAS_MORE_VIEWS};
    for (unsigned world = 0; world < SAMPLE_COUNT; world++)
        for (size_t i = 0; i < VISTA_COUNT_OF(extras) && i < most_seeds(world); i++)
            add_blob(seeds, (choice){(uint8_t)world, extras[i]});
}

/* Only blobs that a tour loads are worth changing. */
static void add_loaded(seed_list *seeds, vista_blob_kind kind)
{
    for (unsigned world = 0; world < SAMPLE_COUNT; world++) {
        const sample *s = sample_world(world);
        const uint8_t routes = world == SAMPLE_TOWN ? TOUR_ROUTES : 0;
        source.was_loaded = calloc(s->blobs.count, sizeof(bool));
        require(source.was_loaded &&
                run_with((choice){(uint8_t)world, routes}, s->blobs.items->decoded));
        for (unsigned i = 0, count = 0; i < s->blobs.count && count < most_seeds(world); i++) {
            if (!source.was_loaded[i] || s->blobs.items[i].kind != kind)
                continue;
            const unsigned varied = kind == VISTA_BLOB_DATA ? 0 : count % 8 * 2;
            add_blob(seeds, (choice){(uint8_t)world, (uint8_t)(routes | varied), (uint16_t)i});
            count++;
        }
        free(source.was_loaded);
        source.was_loaded = NULL;
    }
}

static void prepare_pages(seed_list *seeds)
{
    add_loaded(seeds, VISTA_BLOB_PAGE);
}

static void prepare_content(seed_list *seeds)
{
    for (vista_blob_kind kind = VISTA_BLOB_MESH; kind <= VISTA_BLOB_DATA; kind++)
        add_loaded(seeds, kind);
}

const fuzz_target manifest_target = {"manifest", prepare_manifests, run_world, .rounds = 60};
const fuzz_target page_target = {"page", prepare_pages, run_world, .rounds = 50};
const fuzz_target content_target = {"content", prepare_content, run_world, .rounds = 80};
