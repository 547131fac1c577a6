/* Each fuzz target on its seeds, and on the same mutations of them in every run. */
#include "tests/fuzz/target.h"

enum { SPARE_BYTES = 64, MOST_MUTATIONS = 4, MOST_TARGETS = 32 };

static bool run_mutant(const fuzz_target *target, vista_bytes seed, uint64_t *random)
{
    const size_t room = seed.size + SPARE_BYTES;
    uint8_t *bytes = malloc(room);
    size_t size = seed.size;
    require(bytes);
    memcpy(bytes, seed.data, size);
    for (uint32_t more = random_below(random, MOST_MUTATIONS) + 1; more > 0; more--)
        size = mutate(bytes, size, room, target->is_text, random);
    uint8_t *exact = realloc(bytes, size ? size : 1); /* so that reading past its end is caught */
    require(exact);
    const bool accepted = target->run((vista_bytes){exact, size});
    free(exact);
    return accepted;
}

static void accepts_its_seeds_and_survives_their_mutants(void **state)
{
    const fuzz_target *target = *state;
    seed_list seeds = {0};
    uint64_t random = 1;
    int accepted = 0;
    target->prepare(&seeds);
    require(seeds.count > 0);
    for (size_t i = 0; i < seeds.count; i++)
        if (!target->run(seeds.items[i]))
            fail_msg("seed %zu is refused: %s", i, test_error.message);
    for (int round = 0; round < target->rounds; round++)
        accepted += run_mutant(target, seeds.items[round % seeds.count], &random);
    assert_in_range(accepted, 1, target->rounds - 1);
    VISTA_EACH (const vista_bytes, seed, seeds)
        free((void *)seed->data);
    VISTA_FREE_ARRAY(NULL, seeds);
}

int main(void)
{
    struct CMUnitTest tests[MOST_TARGETS];
    size_t count = 0;
    for (const fuzz_target *const *each = fuzz_targets; *each; each++)
        tests[count++] =
            (struct CMUnitTest){(*each)->name, accepts_its_seeds_and_survives_their_mutants,
                                .initial_state = (void *)*each};
    return _cmocka_run_group_tests("fuzz", tests, count, NULL, NULL);
}
