/* Emitters in a world description, from the baker to the draws. */
#include "pixels/image.h"
#include "src/particles/tile.h"
#include "store/write/data_layer.h"
#include "tests/particles/stage.h"

/* Descriptions are written with ' for ". */
static outcome bake(const char *members, const char *output, const char *options)
{
    char *json = strdup(text_of("{%s}", members));
    for (char *c = json; *c; c++)
        *c = *c == '\'' ? '"' : *c;
    const char *path = scratch_file("world.json", json);
    free(json);
    return run("vistalod bake %s -o %s %s", path, scratch_path(output), options);
}

static void write_image(const char *name, uint32_t width, uint32_t height, const uint8_t rgba[4])
{
    vista_image image;
    uint8_t *file;
    size_t size;
    require(vista_image_create(&image, width, height));
    for (size_t i = 0; i < (size_t)width * height; i++)
        memcpy(image.pixels + 4 * i, rgba, 4);
    require(vista_image_encode(&image, 0, &file, &size));
    scratch_bytes(name, file, size);
    free(file);
    free(image.pixels);
}

/* Ground at 30 m, with two fires by the origin and a third 3 km to the east. */
static const char *const camp =
    "'terrain': {'source': 'flat.png', 'spacing': 250, 'heightRange': [30, 31]}, 'emitters': ["
    "{'name': 'fire', 'source': 'fires.csv', 'above': 2, 'range': 500, 'kind': 'cpu', 'count': 20,"
    " 'speed': 1, 'spread': 30, 'texture': 'orange.png'},"
    "{'places': {'x': -4, 'y': 50, 'z': 0}, 'range': 100, 'rate': 5, 'lifetime': 3}]";

static const char *camp_world(void)
{
    static const char *path;
    if (path)
        return path;
    write_image("flat.png", 33, 33, (uint8_t[]){0, 0, 0, 255});
    write_image("orange.png", 512, 256, (uint8_t[]){255, 128, 0, 200});
    scratch_file("fires.csv", "x,z\n3,0\n3000,0\n90000,0\n");
    const outcome baked = bake(camp, "camp.vista", "--threads 1");
    assert_contains(baked.err, "emitters[0]: left out 1");
    return path = scratch_path("camp.vista");
}

static stage visit(const char *path, double x)
{
    const vista_scene_options options = {sizeof options, .synchronous = true};
    stage s = stage_on(vista_scene_open(path, &options, &test_error));
    set_number(&s, "paging.idleSeconds", 1);
    look_from(&s, x, 40, 40);
    return s;
}

static const vista_particle_draw *fire_of(const stage *s)
{
    for (uint32_t i = 0; i < s->frame->draw_count; i++)
        if (s->frame->draws[i]->kind == VISTA_PARTICLES_CPU)
            return s->frame->draws[i];
    return NULL;
}

TEST(they_page_with_their_tile_and_do_not_depend_on_when_it_came)
{
    stage stays = visit(camp_world(), 0), roams = visit(camp_world(), 0);
    tick(&roams, 20, 0.25);
    require(roams.frame->emitter_count == 2 && roams.frame->draw_count == 2);
    const vista_particle_draw *fire = fire_of(&roams);
    require(fire && fire->origin[0] == 3 && fabs(fire->origin[1] - 32) < 0.1);
    require(fire->texture->width == 128 && fire->texture->height == 64);
    assert_memory_equal(fire->texture->data, ((uint8_t[]){255, 128, 0, 200}), 4);
    assert_fails(vista_emitter_remove(roams.particles, fire->emitter, &test_error), "the world's");

    look_from(&roams, 0, 40, 200);
    tick(&roams, 1, 0.25);
    require(roams.frame->draw_count == 1 && fire_of(&roams));
    look_from(&roams, 3000, 40, 40);
    tick(&roams, 20, 0.25);
    require(roams.frame->emitter_count == 1 && fire_of(&roams)->origin[0] == 3000);
    look_from(&roams, 0, 40, 40);
    tick(&roams, 20, 0.25);
    tick(&stays, 61, 0.25);
    tick(&stays, 1, 0.01);
    tick(&roams, 1, 0.01);
    assert_alike(&stays, fire_of(&stays), &roams, fire_of(&roams), 1e-4);

    set_number(&stays, "tags.fire.drawDistance", 1);
    tick(&stays, 1, 0.25);
    require(stays.frame->draw_count == 1 && !fire_of(&stays));
    stage_close(&stays);
    stage_close(&roams);
}

TEST(a_system_that_starts_late_finds_them_and_keeps_to_its_cap)
{
    stage s = visit(camp_world(), 0);
    tick(&s, 20, 0.25);
    vista_particles_destroy(s.particles);
    const vista_particles_options options = {sizeof options, .max_world_particles = 30};
    require(s.particles = vista_particles_create(s.scene, &options, &test_error));
    memset(s.generations, 0, sizeof s.generations);
    tick(&s, 2, 0.25);
    require(s.frame->emitter_count == 2 && s.frame->draw_count == 1 && s.frame->starved_count == 1);
    stage_close(&s);
}

TEST(a_trace_of_them_replays)
{
    const vista_scene_options options = {sizeof options, .synchronous = true};
    vista_scene *scene = vista_scene_open(camp_world(), &options, &test_error);
    assert_ok(vista_trace_begin(scene, scratch_path("camp.trace"), 0, &test_error));
    stage s = stage_on(scene);
    add(&s, lively());
    tick(&s, 20, 0.25);
    assert_int_equal(s.frame->emitter_count, 3);
    stage_close(&s);
    run_json("vistalod replay %s --json", scratch_path("camp.trace"));
}

TEST(bakes_repeat_and_a_reload_of_a_bundle_brings_the_edit)
{
    const char *first = camp_world(), *second = scratch_path("again.vista");
    scratch_file("fires.csv", "x,z\n3000,0\n3,0\n");
    require(bake(camp, "again.vista", "--threads 3").status == 0);
    assert_int_equal(run("cmp %s %s", first, second).status, 0);
    assert_contains(run("vistalod info %s", second).out, "emitters");

    scratch_file("fires.csv", "x,z\n7,0\n");
    require(bake(camp, "again.vista", "").status == 0);
    run_json("vistalod bundle %s -o %s --json", second, scratch_path("site"));
    run_json("vistalod verify %s --json", scratch_path("site"));
    stage s = visit(first, 0);
    tick(&s, 20, 0.25);
    const vista_scene_options options = {sizeof options, .synchronous = true};
    assert_ok(vista_scene_reload(s.scene, scratch_path("site"), &options, &test_error));
    tick(&s, 20, 0.01);
    require(s.frame->emitter_count == 2 && fire_of(&s)->origin[0] == 7);
    stage_close(&s);
}

TEST(a_bad_description_names_the_file_the_place_and_the_cause)
{
    const char *const cases[][2] = {
        {"", "world.json: emitters[0]: needs \"places\" or a \"source\""},
        {"'places': {'x': 1}", "emitters[0]: places[0]: a place needs x and z"},
        {"'places': [], 'count': 5, 'rate': 50", "needs a count of 50"},
        {"'places': [], 'keys': [{'at': 0.5}, {'at': 0.5}]", "emitters[0]: keys[1]: at"},
        {"'places': [], 'keys': {'at': 0, 'color': [1, 0]}", "keys[0].color: must be three"},
        {"'places': [], 'name': 'a name that is longer than a tag may be'", "at most 31 bytes"},
        {"'places': [], 'texture': 'world.json'", "world.json: not a whole PNG"}};
    for (size_t i = 0; i < VISTA_COUNT_OF(cases); i++) {
        const outcome baked = bake(text_of("'emitters': [{%s}]", cases[i][0]), "bad.vista", "");
        assert_int_equal(baked.status, 1);
        assert_contains(baked.err, cases[i][1]);
    }
}

typedef struct small_tile {
    vista_emitter_tile_header header;
    vista_effect_record effect;
    vista_place_record place;
    uint8_t pixels[16];
} small_tile;

static small_tile sound_tile(void)
{
    small_tile tile = {{1, 1, 4}, {.name = "fire", .range = 100, .width = 2, .height = 2}};
    const vista_emitter_def def = lively();
    assert_ok(vista_effect_of(&def, &tile.effect.effect, &test_error));
    return tile;
}

static const char *world_of(const small_tile *tile)
{
    const char *path = scratch_path("made.vista");
    vista_writer *writer;
    vista_tile_tree tree = {0};
    assert_ok(vista_writer_begin(path, &writer, &test_error));
    vista_writer_manifest(writer)->world.bucket_size = 100;
    assert_ok(vista_add_data_tile(writer, vista_data_tile_draft(100, (vista_tile_key){0}),
                                  (vista_bytes){(const uint8_t *)tile, sizeof *tile}, &tree,
                                  &test_error));
    assert_ok(vista_writer_add_layer(writer, VISTA_EMITTER_LAYER, VISTA_ROLE_DATA, 100, &tree,
                                     &test_error));
    vista_tree_free(&tree);
    assert_ok(vista_writer_finish(writer, &test_error));
    return path;
}

TEST(a_damaged_tile_is_reported_once_and_found_by_verify)
{
    small_tile tile = sound_tile();
    run_json("vistalod verify %s --json", world_of(&tile));
    tile.effect.height = 3;
    const char *path = world_of(&tile),
               *fault = "emitters tile 0/0/0: damaged emitters: effect 0: its texture";
    assert_contains(run("vistalod verify %s", path).out, fault);
    stage s = visit(path, 0);
    uint32_t failures = 0;
    for (int i = 0; i < 10; i++) {
        tick(&s, 1, 0.1);
        failures += s.frame->failure_count;
        assert_contains(s.frame->failure_count ? s.frame->failures[0] : fault, fault);
    }
    require(failures == 1 && s.frame->emitter_count == 0);
    stage_close(&s);
}

TEST(whatever_a_tile_holds_it_is_refused_or_it_runs)
{
    const uint32_t words[] = {0, 1, 9, 0x7fc00000, 0x7f7fffff, 0xff800000, 0x49742400, UINT32_MAX};
    int refused = 0, ran = 0;
    for (size_t i = 0; i < sizeof(small_tile) / 4 * VISTA_COUNT_OF(words); i++) {
        small_tile tile = sound_tile();
        vista_emitter_tile parsed;
        memcpy((char *)&tile + i / VISTA_COUNT_OF(words) * 4, &words[i % VISTA_COUNT_OF(words)], 4);
        if (vista_parse_emitter_tile((vista_bytes){(uint8_t *)&tile, sizeof tile}, &parsed, NULL)) {
            refused++;
        } else if (i / VISTA_COUNT_OF(words) * 4 < offsetof(small_tile, effect.effect.keys)) {
            stage s = visit(world_of(&tile), 0);
            look_from(&s, 0, 0, 20);
            tick(&s, 6, 0.3);
            ran += s.frame->draw_count;
            stage_close(&s);
        }
    }
    assert_in_range(refused, 200, 1000);
    assert_in_range(ran, 30, 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_page_with_their_tile_and_do_not_depend_on_when_it_came),
        cmocka_unit_test(a_system_that_starts_late_finds_them_and_keeps_to_its_cap),
        cmocka_unit_test(a_trace_of_them_replays),
        cmocka_unit_test(bakes_repeat_and_a_reload_of_a_bundle_brings_the_edit),
        cmocka_unit_test(a_bad_description_names_the_file_the_place_and_the_cause),
        cmocka_unit_test(a_damaged_tile_is_reported_once_and_found_by_verify),
        cmocka_unit_test(whatever_a_tile_holds_it_is_refused_or_it_runs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
