/* No command destroys what is not its own, and no output's name misleads. */
#include <vistalod/profiler.h>
#include <vistalod/store.h>

#include "store/bundle/tile_cache.h"
#include "tests/support/support.h"

#define FLY "vistalod fly w.vista --sync --path path.csv "
#define SNAPSHOT "vistalod snapshot w.vista --width 16 --height 16 "

static outcome here(const char *line)
{
    return run("cd %s && %s", scratch_path("work"), line);
}

static const char *must(const char *line)
{
    const outcome ran = here(line);
    if (ran.status != 0)
        fail_here(__FILE__, __LINE__, "%s\nexit %d: %s", line, ran.status, ran.err);
    return ran.out;
}

static const char *every_file(void)
{
    return must("find . | sort; find . -type f | sort | xargs cksum");
}

/* It must fail for that cause, and change no file. */
static void assert_refused(const char *line, const char *cause)
{
    const char *before = every_file();
    const outcome ran = here(line);
    if (ran.status < 1 || ran.status > 2 || !strstr(ran.err, cause))
        fail_here(__FILE__, __LINE__, "%s\nexit %d without \"%s\": %s", line, ran.status, cause,
                  ran.err);
    assert_string_equal(every_file(), before);
}

static int make_files(void **state)
{
    (void)state;
    vista_tile_cache *cache;
    run("mkdir %s", scratch_path("work"));
    scratch_file("work/m.obj", "v 0 0 0\nv 2 0 0\nv 0 4 0\nv 0 0 2\nf 1 3 2\nf 1 4 3\nf 1 2 4\n");
    scratch_file("work/map.asc",
                 "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 9\n1 2\n3 4\n");
    scratch_file("work/path.csv", "time,x,y,z,yaw,pitch\n0,0,9,0,0,0\n0.1,1,9,0,0,0\n");
    scratch_file("work/game.json", "{\"profile\": \"low\"}");
    must("vistalod bake map.asc -o w.vista && cp w.vista world && vistalod bundle world -o site && "
         "vistalod bake map.asc --shard 1/1 -o shard && " FLY "--trace trace");
    assert_ok(
        vista_tile_cache_open(NULL, scratch_path("work/cache"), 1 << 20, &cache, &test_error));
    vista_tile_cache_close(cache);
    return 0;
}

/* Each command up to its output, and an extension that suits it. */
static const char *const writers[][2] = {
    {"vistalod bake map.asc -o ", ".vista"},
    {"vistalod merge shard -o ", ".vista"},
    {"vistalod bake map.asc --shard 1/1 -o ", ".shard"},
    {"vistalod lod m.obj -o ", ".glb"},
    {"vistalod export w.vista -o ", ".glb"},
    {"vistalod export w.vista -o ", ".xml"},
    {"vistalod tiles w.vista --tile terrain/0/0/0 -o ", ".glb"},
    {"vistalod tiles w.vista --blob 0123456789abcdef -o ", ".zst"},
    {"vistalod inspect w.vista -o ", ".html"},
    {SNAPSHOT "-o ", ".png"},
    {SNAPSHOT "-o new.png --depth ", ".png"},
    {FLY "--log ", ".jsonl"},
    {FLY "--log new.jsonl --trace ", ".trace"},
};

TEST(stored_files_survive_outputs_of_another_kind_whatever_they_are_called)
{
    static const char *const stored[][2] = {{"world", ".vista"},
                                            {"shard", ".shard"},
                                            {"trace", ".trace"},
                                            {"cache", ".cache"},
                                            {"site/manifest.json", ""}};
    for (size_t w = 0; w < VISTA_COUNT_OF(writers); w++)
        for (size_t s = 0; s < VISTA_COUNT_OF(stored); s++) {
            if (!strcmp(stored[s][1], writers[w][1]))
                continue;
            must(text_of("cp %s victim%s", stored[s][0], writers[w][1]));
            assert_refused(text_of("%svictim%s", writers[w][0], writers[w][1]), "left alone");
        }
    must("rm victim*");
}

TEST(a_strangers_file_survives_and_an_extension_never_misleads)
{
    scratch_file("work/notes", "precious");
    for (size_t w = 0; w < VISTA_COUNT_OF(writers); w++) {
        assert_refused(text_of("%snotes", writers[w][0]), "left alone");
        assert_refused(text_of("%snew.OBJ", writers[w][0]), "these extensions work");
        assert_refused(text_of("%snowhere/new%s", writers[w][0], writers[w][1]), "No such file");
    }
    assert_refused("vistalod export w.vista -o new.gltf", "work: .glb");
    assert_refused(SNAPSHOT "-o new.unheard", "work: .png .jpg");
    assert_refused(FLY "--log new.json", "work: .jsonl");
    assert_refused("vistalod bundle w.vista -o new.zip", "leave the extension out");
    assert_string_equal(must(SNAPSHOT "-o a.PNG --depth a.jpg >/dev/null && "
                                      "od -An -tx1 -N2 a.PNG && od -An -tx1 -N2 a.jpg"),
                        " 89 50\n ff d8\n");
}

TEST(an_input_survives_by_any_name)
{
    must("cp game.json game.log && ln game.log hard.log && ln -s game.log soft.log && "
         "ln -s . again && cp path.csv path.log && ln site/packs/$(ls site/packs | head -1) p.zst");
    static const char *const names[] = {"game.log", "./site/../game.log", "hard.log", "soft.log",
                                        "again/game.log"};
    for (size_t i = 0; i < VISTA_COUNT_OF(names); i++)
        assert_refused(text_of(FLY "--config game.log --log %s", names[i]), "also an input");
    assert_refused(FLY "--mod soft.log --log game.log", "also an input");
    assert_refused("vistalod fly w.vista --path path.log --log path.log", "also an input");
    assert_refused("vistalod fly site --log site/manifest.json", "also an input");
    assert_refused("vistalod tiles site/manifest.json --blob 0123456789abcdef -o p.zst",
                   "also an input");
    must("cp game.json next.png.partial");
    assert_refused(SNAPSHOT "--config next.png.partial -o next.png", "also an input");
}

TEST(files_that_a_description_or_a_model_names_are_inputs)
{
    must("cp map.asc map.vista && echo 'newmtl a' | tee lib.vista >lib.glb && "
         "(echo mtllib lib.vista; echo mtllib lib.glb; cat m.obj) >uses.obj");
    scratch_file("work/map.json", "{\"terrain\": {\"source\": [\"map.asc\", \"map.vista\"]}}");
    scratch_file("work/model.json", "{\"terrain\": {\"source\": \"map.asc\"},"
                                    " \"models\": {\"m\": {\"source\": \"uses.obj\"}}}");
    assert_refused("vistalod bake map.vista -o map.vista", "also an input");
    assert_refused("vistalod bake map.json -o map.vista", "also an input");
    assert_refused("vistalod bake model.json -o lib.vista", "also an input");
    assert_refused("vistalod bake uses.obj -o lib.vista", "also an input");
    assert_refused("vistalod lod uses.obj -o lib.glb", "also an input");
}

TEST(two_outputs_are_never_one_file)
{
    must("ln -s both dangling");
    assert_refused(FLY "--log both --trace site/../both", "one file");
    if (SEES_LINKS)
        assert_refused(FLY "--log dangling --trace both", "one file");
    assert_refused("VISTALOD_TRACE=both " FLY "--log both", "one file");
    assert_refused(SNAPSHOT "-o both.png --depth ./both.png", "one file");
}

TEST(an_output_replaces_its_own_kind)
{
    for (int i = 0; i < 2; i++)
        must(FLY "--log own.txt --trace own.db && " SNAPSHOT "-o own-picture && "
                 "vistalod lod m.obj -o own-model && vistalod inspect own.db -o own-report");
    assert_string_equal(must("wc -l <own.txt"), "7\n");
    if (!IS_WINDOWS)
        assert_contains(must(FLY "--log /dev/stdout | cat"), "{\"time\":0,");
}

TEST(a_failed_flight_leaves_the_former_log_and_trace)
{
    must(FLY "--log good.jsonl --trace good.trace");
    scratch_file("work/endless.csv", "time,x,y,z,yaw,pitch\n0,0,9,0,0,0\n1e8,1,9,0,0,0\n");
    assert_refused("vistalod fly w.vista --path endless.csv --log good.jsonl --trace good.trace",
                   "at most");
    assert_refused(FLY "--log good.jsonl --trace good.trace --trace-bytes 1", "at least");
    must("cp w.vista new-wal");
    assert_refused(FLY "--trace new", "new-wal: it is a world");
    assert_refused("trap '' XFSZ; ulimit -f 1; " FLY "--fps 1000 --log good.jsonl",
                   IS_WINDOWS ? "good.jsonl: " : "too large");
}

TEST(the_librarys_writers_keep_the_same_rules)
{
    const char *before = every_file();
    vista_scene *scene = vista_scene_open(scratch_path("work/w.vista"), NULL, &test_error);
    vista_profiler *profiler = vista_profiler_create();
    require(scene && profiler);
    assert_fails(vista_trace_begin(scene, scratch_path("work/cache"), 0, &test_error),
                 "it is a tile cache");
    assert_fails(vista_trace_begin(scene, scratch_path("work/new.json"), 0, &test_error), ".trace");
    assert_fails(vista_profiler_save(profiler, scratch_path("work/world"), &test_error),
                 "it is a world");
    assert_fails(vista_profiler_save(profiler, scratch_path("work/game.json"), &test_error),
                 "not a profile");
    assert_string_equal(every_file(), before);
    for (int i = 0; i < 2; i++)
        assert_ok(vista_profiler_save(profiler, scratch_path("work/zones.json"), &test_error));
    vista_scene_destroy(scene);
    vista_profiler_destroy(profiler);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stored_files_survive_outputs_of_another_kind_whatever_they_are_called),
        cmocka_unit_test(a_strangers_file_survives_and_an_extension_never_misleads),
        cmocka_unit_test(an_input_survives_by_any_name),
        cmocka_unit_test(files_that_a_description_or_a_model_names_are_inputs),
        cmocka_unit_test(two_outputs_are_never_one_file),
        cmocka_unit_test(an_output_replaces_its_own_kind),
        cmocka_unit_test(a_failed_flight_leaves_the_former_log_and_trace),
        cmocka_unit_test(the_librarys_writers_keep_the_same_rules)};
    return cmocka_run_group_tests(tests, make_files, NULL);
}
