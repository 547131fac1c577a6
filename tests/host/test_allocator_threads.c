/* The linker counts each call of the C heap from all that is linked statically: our code, and in a
 * self-contained build every dependency too. */
#include <stdatomic.h>

#include "pixels/image.h"
#include "store/world/unpack.h"
#include "store/write/pack.h"
#include "tests/host/tour.h"
#include "tests/synth/synth.h"

typedef struct ledger {
    atomic_long made, live;
} ledger;

static atomic_long heap_calls;
static ledger game, sqlite;
static long heap_calls_before;
static const char *world, *bundle;

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names */
#define COUNT(type, name, parameters, arguments)                                                   \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters                                                                  \
    {                                                                                              \
        heap_calls++;                                                                              \
        return __real_##name arguments;                                                            \
    }

/* clang-format off */
COUNT(void *, malloc, (size_t size), (size))
COUNT(void *, calloc, (size_t count, size_t size), (count, size))
COUNT(void *, realloc, (void *block, size_t size), (block, size))
COUNT(char *, strdup, (const char *text), (text))

/* Its blocks are not the heap's, so giving one to `free` is a crash. */
static void *allocate(void *user, size_t size)
/* clang-format on */
{
    ledger **block = __real_malloc(size + 16);
    require(block);
    *block = user;
    (*block)->made++;
    (*block)->live++;
    return (char *)block + 16;
}
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */

static void release(void *user, void *given)
{
    ledger **block = (ledger **)((char *)given - 16);
    require(*block == user);
    (*block)->live--;
    free(block);
}

static const vista_allocator allocator = {sizeof allocator, &game, allocate, release};
static const vista_scene_options options = {sizeof options, &allocator, .loader_threads = 2};

static void begin_counting(void)
{
    game.made = 0;
    heap_calls_before = heap_calls;
}

static void assert_all_was_the_hosts(void)
{
    assert_int_equal(heap_calls - heap_calls_before, 0);
    assert_int_equal(game.live, 0);
    require(game.made > 0);
}

static void play(vista_scene *scene, const char *trace, const char *save)
{
    const vista_instance_def house = {sizeof house, vista_scene_world(scene)->models[0]->name};
    assert_ok(vista_trace_begin(scene, trace, 0, &test_error));
    assert_ok(vista_scene_use_threads(scene, 2, &test_error));
    settle(scene);
    for (int round = 0; round < 2; round++) {
        assert_ok(vista_edit_add(scene, &house, NULL, &test_error));
        assert_ok(vista_edit_raise(scene, house.position, 50, 5, &test_error));
        assert_ok(vista_edits_save(scene, save, &test_error));
        assert_ok(vista_edits_load(scene, save, &test_error));
        settle(scene);
    }
    assert_ok(vista_scene_reload(scene, world, NULL, &test_error));
    settle(scene);
}

TEST(a_game_streams_records_saves_and_reloads)
{
    const char *const places[] = {HAMLET, world, bundle};
    const char *trace = scratch_path("run.trace"), *save = scratch_path("game.edits");
    for (size_t i = 0; i < VISTA_COUNT_OF(places); i++) {
        const long sqlite_before = sqlite.made;
        begin_counting();
        vista_scene *scene = vista_scene_open(places[i], &options, &test_error);
        require(scene);
        play(scene, trace, save);
        vista_scene_destroy(scene);
        assert_all_was_the_hosts();
        require(sqlite.made > sqlite_before);
    }
}

TEST(a_configuration_is_read)
{
    static const char json[] = "{\"paging\": {\"maxNodes\": 50}}";
    const char *file = scratch_file("config.json", json);
    begin_counting();
    vista_config *config = vista_config_create(&allocator);
    assert_ok(vista_config_read_json(config, json, strlen(json), NULL, &test_error));
    assert_ok(vista_config_read_file(config, file, &test_error));
    assert_ok(vista_config_read_setting(config, "match.props=[\"crate\"]", &test_error));
    vista_config_destroy(config);
    assert_all_was_the_hosts();
}

TEST(a_reader_lists_decodes_and_looks_up)
{
    const uint64_t *hashes;
    const char *json;
    size_t count;
    begin_counting();
    vista_reader *reader = vista_reader_open_with(HAMLET, &options, &test_error);
    require(reader);
    assert_ok(vista_reader_hashes(reader, &hashes, &count, &test_error));
    for (size_t i = 0; i < count; i++)
        assert_ok(
            vista_reader_decode(reader, hashes[i], &(const void *){0}, &(size_t){0}, &test_error));
    assert_ok(vista_reader_properties(reader, 7, &json, &test_error));
    assert_contains(json, "Ada");
    vista_reader_close(reader);
    assert_all_was_the_hosts();
}

TEST(a_profile_is_recorded_and_saved)
{
    const char *path = scratch_path("profile.json");
    begin_counting();
    vista_profiler *profiler = vista_profiler_create_with(&allocator);
    vista_profiler_switch(profiler, 0, true);
    vista_profiler_add(profiler, 0, "frame", 1, 2);
    assert_ok(vista_profiler_save(profiler, path, &test_error));
    vista_profiler_destroy(profiler);
    assert_all_was_the_hosts();
    require(!vista_profiler_create_with(&(vista_allocator){sizeof allocator, &game, allocate}));
}

/* The blocks that unpacking takes from the host: of an image, or with no `file` of plain bytes. */
static long blocks_to_unpack(const uint8_t *file, size_t size, size_t pixels)
{
    static uint8_t decoded[1 << 16];
    const vista_table_draft table = {VISTA_TAG_POSITIONS,
                                     file ? VISTA_CODEC_IMAGE : VISTA_CODEC_RAW,
                                     file ? file : decoded,
                                     pixels,
                                     4,
                                     size};
    vista_unpacker unpacker = {&allocator};
    vista_packed packed;
    assert_ok(vista_pack(VISTA_BLOB_DATA, &table, 1, &packed, &test_error));
    require(packed.ref.size <= sizeof decoded);
    begin_counting();
    assert_ok(vista_unpack(&unpacker, (vista_bytes){packed.frame, packed.frame_size},
                           packed.ref.hash, decoded, packed.ref.size, &test_error));
    vista_unpacker_free(&unpacker);
    assert_all_was_the_hosts();
    free(packed.frame);
    return game.made;
}

static long blocks_to_unpack_image(int jpeg_quality)
{
    vista_image image;
    uint8_t *file;
    size_t size;
    require(vista_image_create(&image, 64, 64) &&
            vista_image_encode(&image, jpeg_quality, &file, &size));
    const long blocks = blocks_to_unpack(file, size, (size_t)64 * 64);
    free(file);
    free(image.pixels);
    return blocks;
}

/* This counts the host's blocks, since the linker sees no call in a shared library. */
TEST(the_decoders_work_in_the_hosts_memory)
{
    const long plain = blocks_to_unpack(NULL, 0, 64);
    assert_int_equal(plain, 2); /* the payload, and zstd's context */
    require(blocks_to_unpack_image(0) > plain);
    require((blocks_to_unpack_image(80) > plain) == IS_SELF_CONTAINED);
}

TEST(sqlite_keeps_its_allocator_once_it_is_in_use)
{
    assert_fails(vista_sqlite_set_allocator(&allocator, &test_error), "SQLite is in use already");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_streams_records_saves_and_reloads),
        cmocka_unit_test(a_configuration_is_read),
        cmocka_unit_test(a_reader_lists_decodes_and_looks_up),
        cmocka_unit_test(a_profile_is_recorded_and_saved),
        cmocka_unit_test(the_decoders_work_in_the_hosts_memory),
        cmocka_unit_test(sqlite_keeps_its_allocator_once_it_is_in_use)};
    assert_ok(vista_sqlite_set_allocator(
        &(vista_allocator){sizeof allocator, &sqlite, allocate, release}, &test_error));
    assert_ok(synth_write(world = scratch_path("w.vista"),
                          &(synth_spec){2, .trees = 20, .config = "{\"profile\": \"low\"}"},
                          &test_error));
    run_json("vistalod bundle %s -o %s --json", world, bundle = scratch_path("site"));
    return cmocka_run_group_tests(tests, NULL, NULL);
}
