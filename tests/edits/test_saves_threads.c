/* Saves, changes as bytes, and what no longer applies. */
#include "src/base/hash.h"
#include "store/platform/platform.h"
#include "tests/edits/player.h"

static const double MIDDLE[3] = {1000, 0, 1000};

static void play(vista_scene *scene, uint64_t *seed, int edits)
{
    for (int i = 0; i < edits; i++) {
        edit_at_random(scene, seed, MIDDLE, 250);
        if (!random_below(seed, 8))
            vista_scene_update(scene, 0);
    }
}

static uint64_t digest_of(vista_scene *scene)
{
    vista_lease_release(scene, hold_area(scene, MIDDLE[0], MIDDLE[2], 900), NULL);
    return digest_area(scene, MIDDLE[0], MIDDLE[2], 600);
}

static void send(vista_scene *from, uint64_t since, vista_scene *to)
{
    const void *bytes;
    size_t size;
    assert_ok(vista_edits_take(from, since, &bytes, &size, &test_error));
    assert_ok(vista_edits_apply(to, bytes, size, &test_error));
}

TEST(a_mirror_and_a_loaded_save_have_the_very_same_world)
{
    const char *path = scratch_path("game.edits");
    for (uint64_t seed = 1; seed <= 3; seed++) {
        vista_scene *host = open_scene(village()), *mirror = open_scene(village()),
                    *loader = open_scene(village());
        uint64_t dice = seed, last = digest_of(loader);
        hold_area(host, MIDDLE[0], MIDDLE[2], 900);
        for (int round = 0; round < 5; round++) {
            const uint64_t moment = vista_edits_moment(host),
                           id = nearest_of(host, SYNTH_HOUSE, 900, 900).id;
            play(host, &dice, round == 2 ? 600 : 40);
            assert_ok(vista_scene_hide_ids(host, &id, 1, true, &test_error));
            assert_ok(vista_scene_hide_set(host, vista_scene_world(host)->sets[0], round == 1,
                                           &test_error));
            assert_ok(vista_edits_save(host, path, &test_error));
            const uint64_t digest = digest_of(host);
            send(host, moment, mirror);
            assert_ok(vista_edits_load(loader, path, &test_error));
            require(digest != last && vista_edits_moment(loader) == vista_edits_moment(host));
            assert_int_equal(digest_of(mirror), last = digest);
            assert_int_equal(digest_of(loader), digest);
        }
        vista_scene *fresh = open_scene(village());
        assert_ok(vista_edits_replace(host, NULL, 0, &test_error));
        assert_int_equal(digest_of(host), digest_of(fresh));
        send(loader, 0, fresh);
        assert_int_equal(digest_of(fresh), last);
        vista_scene *const scenes[] = {host, mirror, loader, fresh};
        for (size_t i = 0; i < VISTA_COUNT_OF(scenes); i++)
            vista_scene_destroy(scenes[i]);
    }
}

TEST(saved_edits_take_memory_only_where_someone_is)
{
    enum { COUNT = 50000 };
    vista_scene *scene = open_scene(village());
    vista_edit_stats stats = VISTA_EDIT_STATS_INIT;
    vista_paging_stats paging = VISTA_PAGING_STATS_INIT;
    uint64_t dice = 1, size;
    for (int i = 0; i < COUNT; i++)
        add_at(scene, "rock", random_between(&dice, 0, 8000), 0, random_between(&dice, 0, 8000));
    assert_ok(vista_edits_save(scene, scratch_path("many.edits"), &test_error));
    hold_area(scene, 4000, 4000, 100);
    vista_edits_read_stats(scene, &stats);
    vista_paging_read_stats(scene, &paging);
    require(stats.additions == COUNT && !stats.unsaved && stats.bytes < (uint64_t)COUNT * 4);
    require(paging.instances > 0 && paging.instances < COUNT / 20);
    assert_ok(vista_file_size(scratch_path("many.edits"), &size, &test_error));
    require(size < (uint64_t)COUNT * 24);
    vista_scene_destroy(scene);
}

TEST(what_was_added_can_be_moved_and_removed_after_a_save_wherever_it_is)
{
    vista_scene *scene = open_scene(village());
    uint64_t dice = 1;
    hold_area(scene, 100, 100, 50);
    const uint64_t hut = add_at(scene, "house", 100, 0, 100),
                   far = add_at(scene, "house", 9e4, 0, 0);
    assert_ok(vista_edit_move(scene, hut, (double[]){1900, 0, 1900}, NULL, NULL, &test_error));
    for (int i = 0; i < 3000; i++) /* its leaf splits */
        add_at(scene, "rock", random_between(&dice, 0, 2000), 0, random_between(&dice, 0, 2000));
    assert_ok(vista_edits_save(scene, scratch_path("far.edits"), &test_error));
    add_at(scene, "rock", 101, 0, 100);
    hold_area(scene, 100, 100, 50);
    vista_scene_update(scene, 0);
    assert_ok(vista_edit_move(scene, far, (double[]){110, 0, 100}, NULL, NULL, &test_error));
    assert_ok(vista_edit_remove(scene, hut, &test_error));
    assert_ok(vista_edits_save(scene, scratch_path("far.edits"), &test_error));
    hold_area(scene, 1000, 1000, 2000);
    assert_fails(vista_edit_remove(scene, hut, &test_error), "no instance");
    require(vista_instance_find(scene, far, NULL) && !vista_instance_find(scene, hut, NULL));
    vista_scene_destroy(scene);
}

TEST(edits_that_were_loaded_are_not_shown_until_their_tiles_are_back)
{
    const char *path = scratch_path("quick.edits");
    vista_scene *scene = open_scene(village());
    hold_area(scene, 500, 500, 200);
    assert_ok(vista_edit_remove(scene, nearest_of(scene, SYNTH_TREE, 500, 500).id, &test_error));
    assert_ok(vista_edits_save(scene, path, &test_error));
    vista_scene_update(scene, 0);
    const uint64_t digest = digest_area(scene, 500, 500, 150);
    assert_ok(vista_edits_load(scene, path, &test_error));
    for (int update = 0; !vista_edits_are_shown(scene); update++) {
        require(update < 9);
        vista_scene_update(scene, 0);
        vista_scene_wait(scene);
    }
    assert_int_equal(digest_area(scene, 500, 500, 150), digest);
    vista_scene_destroy(scene);
}

static void note_stale(void *user, const vista_stale_edit *edit)
{
    char *all = user;
    snprintf(all + strlen(all), 1024 - strlen(all), "%d %s;", (int)edit->kind, edit->reason);
}

static const char *review(vista_scene *scene)
{
    char all[1024] = "";
    assert_ok(vista_edits_review(scene, NULL, note_stale, all, &test_error));
    return text_of("%s", all);
}

TEST(what_a_patch_leaves_nothing_for_is_reported_and_kept)
{
    const char *path = scratch_path("patched.edits");
    vista_scene *scene = open_scene(village()), *patched = open_scene(baked_hills());
    hold_area(scene, 300, 300, 300);
    const char *set = text_of("%s", vista_scene_world(scene)->sets[0]);
    assert_ok(vista_edit_remove(scene, nearest_of(scene, SYNTH_HOUSE, 300, 300).id, &test_error));
    assert_ok(vista_edit_remove(scene, add_at(scene, "tree", 9, 0, 9), &test_error));
    add_at(scene, "rock", 300, 0, 300);
    raise_at(scene, 300, 300, 9, -40);
    raise_at(scene, 1500, 1500, 9, 1);
    assert_ok(vista_scene_hide_set(scene, set, true, &test_error));
    assert_ok(vista_edits_save(scene, path, &test_error));
    hold_area(scene, 300, 300, 300);
    const uint64_t digest = digest_area(scene, 300, 300, 250);
    assert_string_equal(review(scene), "");

    hold_area(patched, 300, 300, 300);
    const double before = ground_at(patched, 300, 300);
    assert_ok(vista_edits_load(patched, path, &test_error));
    hold_area(patched, 300, 300, 300);
    assert_near(ground_at(patched, 300, 300), before - 40, 4);
    assert_string_equal(review(patched),
                        text_of("1 the world has no instance or building of that id there;"
                                "0 the world has no model \"rock\";2 the world has no ground there;"
                                "5 the world has no set \"%s\";",
                                set));
    assert_ok(vista_edits_save(patched, path, &test_error));
    assert_ok(vista_edits_load(scene, path, &test_error));
    hold_area(scene, 300, 300, 300);
    assert_int_equal(digest_area(scene, 300, 300, 250), digest);
    vista_scene_destroy(scene);
    vista_scene_destroy(patched);
}

TEST(other_files_are_neither_loaded_nor_replaced)
{
    vista_scene *scene = open_scene(village());
    const char *notes = scratch_file("notes.edits", "buy milk");
    raise_at(scene, 1, 1, 1, 1);
    assert_fails(vista_edits_save(scene, notes, &test_error), "not a save, so it was left alone");
    assert_fails(vista_edits_save(scene, scratch_path("no/such.edits"), &test_error),
                 "no/such.edits");
    assert_fails(vista_edits_load(scene, notes, &test_error), "notes.edits: not a save");
    assert_fails(vista_edits_load(scene, village(), &test_error), "not a save");
    assert_fails(vista_edits_load(scene, scratch_file("empty.edits", ""), &test_error), "is empty");
    assert_fails(vista_edits_load(scene, scratch_path("none.edits"), &test_error), "none.edits");
    assert_int_equal(vista_edits_moment(scene) >> 32, 1);
    vista_scene_destroy(scene);
}

/* Whatever is damaged, it is refused, or what is read of it is harmless. */
TEST(damaged_changes_and_saves_are_refused)
{
    vista_scene *host = open_scene(village()), *scene = open_scene(village());
    const void *taken;
    uint8_t *file;
    size_t size, refused = 0;
    uint64_t dice = 5;
    hold_area(host, MIDDLE[0], MIDDLE[2], 400);
    play(host, &dice, 60);
    assert_fails(vista_edits_take(host, UINT64_MAX, &taken, &size, &test_error), "no moment");
    assert_ok(vista_edits_take(host, 0, &taken, &size, &test_error));
    assert_fails(vista_edits_apply(scene, taken, size - 1, &test_error), "should have");
    for (size_t at = 0; at < size; at += 7) {
        ((uint8_t *)taken)[at] ^= 4;
        require(vista_edits_apply(scene, taken, size, NULL) == VISTA_ERROR_FORMAT);
        ((uint8_t *)taken)[at] ^= 4;
    }
    assert_int_equal(vista_edits_moment(scene), 0);
    assert_ok(vista_edits_apply(scene, taken, size, &test_error));
    assert_fails(vista_edits_apply(scene, taken, size, &test_error), "have just been applied");

    assert_ok(vista_edits_save(host, scratch_path("whole.edits"), &test_error));
    assert_ok(vista_file_read(scratch_path("whole.edits"), 1 << 20, &file, &size, &test_error));
    for (int i = 0; i < 200; i++) {
        const size_t at = random_below(&dice, (uint32_t)size);
        file[at] ^= 16;
        const char *path = scratch_bytes(text_of("damaged-%d.edits", i), file, i % 10 ? size : at);
        refused += vista_edits_load(scene, path, NULL) != VISTA_OK ||
                   vista_edits_take(scene, 0, &taken, &(size_t){0}, NULL) != VISTA_OK;
        file[at] ^= 16;
    }
    require(refused > 60);
    free(file);
    vista_scene_destroy(host);
    vista_scene_destroy(scene);
}

/* A call that fails for want of memory changes nothing, so trying again gives the same. */
TEST(any_failed_allocation_of_a_call_loses_nothing)
{
    const char *path = scratch_path("tight.edits");
    uint64_t expected = 0;
    for (uint64_t nth = 0, more = true; more; nth++) {
        rig r = {.no_view = true};
        const vista_instance_def rock = {sizeof rock, "rock", {500, 0, 500}, .id = 77777};
        rig_open(&r, village(), "");
        r.allocations_left = nth;
#define INSIST(call) assert_ok((call) == VISTA_OK ? VISTA_OK : (call))
        INSIST(vista_edit_add(r.scene, &rock, NULL, &test_error));
        INSIST(vista_edit_move(r.scene, rock.id, (double[]){-9, 0, 520}, NULL, NULL, &test_error));
        INSIST(vista_scene_hide_ids(r.scene, (uint64_t[]){1}, 1, true, &test_error));
        INSIST(vista_edits_save(r.scene, path, &test_error));
        INSIST(vista_edits_load(r.scene, path, &test_error));
        INSIST(vista_edit_raise(r.scene, rock.position, 30, 5, &test_error));
        const void *bytes;
        size_t size;
        INSIST(vista_edits_take(r.scene, 0, &bytes, &size, &test_error));
        const uint64_t hash = vista_hash_bytes(0, bytes, size);
        assert_int_equal(hash, expected = nth ? expected : hash);
        more = r.allocations_left == 0;
        rig_close(&r);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mirror_and_a_loaded_save_have_the_very_same_world),
        cmocka_unit_test(saved_edits_take_memory_only_where_someone_is),
        cmocka_unit_test(what_was_added_can_be_moved_and_removed_after_a_save_wherever_it_is),
        cmocka_unit_test(edits_that_were_loaded_are_not_shown_until_their_tiles_are_back),
        cmocka_unit_test(what_a_patch_leaves_nothing_for_is_reported_and_kept),
        cmocka_unit_test(other_files_are_neither_loaded_nor_replaced),
        cmocka_unit_test(any_failed_allocation_of_a_call_loses_nothing),
        cmocka_unit_test(damaged_changes_and_saves_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
