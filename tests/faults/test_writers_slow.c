/* Kills each program that writes, and fills the disk under it, at moments all through its run. */
#include <signal.h>

#include "store/http/http.h"
#include "tests/bundle/host.h"
#include "tests/support/support.h"
#include "tests/synth/synth.h"

enum { RANDOM_MOMENTS = 2, KILLED = 128 + SIGKILL };

/* Its commands run in the scratch folder, where it writes into "out". */
typedef struct writer {
    const char *before;  /* makes the previous output */
    const char *command; /* replaces that */
    const char *after;   /* the next run, if it is another */
    const char *output;
    const char *tidy; /* fails if anything is left over */
} writer;

static outcome here(const char *command)
{
    return run("cd %s && %s", scratch_path(""), command);
}

static void must(const char *command)
{
    const outcome ran = here(command);
    if (ran.status != 0)
        fail_msg("%s\nexit %d: %s%s", command, ran.status, ran.out, ran.err);
}

static outcome sabotaged(const char *settings, const char *command)
{
    must("rm -rf out && cp -r previous out");
    return here(text_of("%s LD_PRELOAD=" SABOTEUR " %s; exit $?", settings, command));
}

/* It must pass `verify`. */
static const char *hash_of(const char *output)
{
    must(text_of("vistalod verify %s", output));
    return json_string(run_json("vistalod info %s --json", scratch_path(output)), "contentHash");
}

static long changes_in(outcome whole)
{
    const char *count = strstr(whole.err, "changes: ");
    require(whole.status == 0 && count);
    return strtol(count + strlen("changes: "), NULL, 10);
}

static long count_changes(const char *before, const char *command)
{
    must(text_of("rm -rf out previous && mkdir out && %s && cp -r out previous", before));
    return changes_in(sabotaged("", command));
}

/* The first, the last two, and some between. */
static long moment(int index, long changes, uint64_t *random)
{
    return index == 0  ? 1
           : index < 3 ? changes + 1 - index
                       : 1 + (long)random_below(random, (uint32_t)changes);
}

static void interrupt(const writer *w, long at, bool fills_disk, const char *previous_hash)
{
    const outcome ran = sabotaged(
        text_of("SABOTAGE_AT=%ld %s", at, fills_disk ? "SABOTAGE_FILLS_DISK=1" : ""), w->command);
    assert_int_equal(ran.status, fills_disk ? 1 : KILLED);
    if (fills_disk) {
        require(strstr(ran.err, "disk is full") || strstr(ran.err, "No space left"));
        must("! find out -name '*.partial' | grep .");
    }
    assert_string_equal(hash_of(w->output), previous_hash);
}

static void survives(writer w)
{
    const long changes = count_changes(w.before, w.command);
    const char *next_hash = hash_of(w.output);
    must("rm -rf out && cp -r previous out");
    const char *previous_hash = hash_of(w.output);
    uint64_t random = 1;
    assert_string_not_equal(next_hash, previous_hash);
    for (int i = 0; i < 3 + RANDOM_MOMENTS; i++) {
        const long at = moment(i, changes, &random);
        if (at < changes) /* the last is a rename, which needs no room */
            interrupt(&w, at, true, previous_hash);
        interrupt(&w, at, false, previous_hash);
        must(w.after && i % 2 ? w.after : w.command);
        assert_string_equal(hash_of(w.output), w.after && i % 2 ? previous_hash : next_hash);
        must(w.tidy);
    }
}

#define ONLY_THE_WORLD "test \"$(ls -A out)\" = w.vista"

TEST(the_baker)
{
    must(SOURCE_DIR "/tests/support/hamlet.sh in");
    survives((writer){"cp first.vista out/w.vista", "vistalod bake in/world.json -o out/w.vista",
                      NULL, "out/w.vista", ONLY_THE_WORLD});
}

TEST(merge)
{
    must(SOURCE_DIR "/tests/support/hamlet.sh in && for k in 1 2; do "
                    "vistalod bake in/world.json --shard $k/2 -o $k.shard || exit; done");
    survives((writer){"cp first.vista out/w.vista", "vistalod merge 1.shard 2.shard -o out/w.vista",
                      NULL, "out/w.vista", ONLY_THE_WORLD});
}

TEST(bundle)
{
    survives((writer){"vistalod bundle first.vista -o out", "vistalod bundle second.vista -o out",
                      "vistalod bundle first.vista -o out", "out",
                      "! find out -type f ! -name '*.pack' ! -name manifest.json | grep ."});
}

/* How many writes a cache makes depends on its threads' timing, so a run may end before the moment.
 * The next is then killed at that one's last. */
static void kill_at_or_before(long at, const char *command)
{
    for (;;) {
        const outcome ran = sabotaged(text_of("SABOTAGE_AT=%ld", at), command);
        if (ran.status == KILLED)
            return;
        require(changes_in(ran) < at);
        at = changes_in(ran);
    }
}

static void fill_cache_disk(long at, const char *fly, const char *decisions)
{
    const outcome ran = sabotaged(text_of("SABOTAGE_AT=%ld SABOTAGE_FILLS_DISK=1", at), fly);
    if (ran.status == 1) /* too early for there to be a cache */
        assert_contains(ran.err, "the tile cache could not be written");
    else
        assert_contains(ran.out, decisions);
}

static void survives_as_a_cache(const char *url)
{
    const char *fly = text_of("vistalod fly %s --sync --fps 0.2 --json --cache out/cache", url);
    const long changes = count_changes("true", fly);
    const char *decisions = strstr(here(fly).out, "decisionHash");
    uint64_t random = 1;
    require(decisions);
    for (int i = 0; i < 2 * (3 + RANDOM_MOMENTS); i++) {
        const long at = moment(i / 2, changes, &random);
        if (i % 2)
            fill_cache_disk(at, fly, decisions);
        else
            kill_at_or_before(at, fly);
        const outcome next = here(fly);
        assert_string_equal(next.err, "");
        assert_contains(next.out, decisions);
        must("test \"$(ls -A out)\" = cache && vistalod verify out/cache");
    }
}

TEST(a_cache_writer)
{
    host server;
    if (!vista_curl_access())
        skip();
    must("vistalod bundle first.vista -o site");
    host_start(&server, scratch_path("site"));
    survives_as_a_cache(server.url);
    host_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_baker), cmocka_unit_test(merge),
                                       cmocka_unit_test(bundle), cmocka_unit_test(a_cache_writer)};
    for (int second = 0; second < 2; second++)
        assert_ok(synth_write(scratch_path(second ? "second.vista" : "first.vista"),
                              &(synth_spec){1, .trees = 50 + second, .cells = 8 + second},
                              &test_error));
    return cmocka_run_group_tests(tests, NULL, NULL);
}
