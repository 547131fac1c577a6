#include "src/base/bits.h"
#include "src/base/index.h"
#include "src/base/names.h"
#include "src/base/sort.h"
#include "tests/support/support.h"

static void *refuse(void *user, size_t bytes)
{
    (void)user, (void)bytes;
    return NULL;
}

static const vista_allocator empty_heap = {sizeof empty_heap, .allocate = refuse};

TEST(an_array_keeps_its_items_when_it_grows_and_when_it_cannot)
{
    VISTA_ARRAY(int) array = {0};
    while (array.count < 1000 || array.count < array.capacity) {
        int next = (int)array.count;
        require(VISTA_PUSH(NULL, array, next));
    }
    assert_false(VISTA_PUSH(&empty_heap, array, -1));
    assert_false(VISTA_RESERVE(NULL, array, SIZE_MAX / 2));
    size_t expected = 0;
    VISTA_EACH (int, item, array)
        assert_int_equal(*item, expected++);
    assert_int_equal(expected, array.capacity);
    VISTA_FREE_ARRAY(NULL, array);
}

TEST(an_index_agrees_with_a_plain_table_through_puts_and_removals)
{
    enum { KEYS = 300 };
    uint32_t table[KEYS];
    vista_index index = {0};
    uint64_t seed = 1;
    memset(table, 0xff, sizeof table);
    for (uint32_t step = 0; step < 5000; step++) {
        uint64_t key = random_below(&seed, KEYS), held = 0;
        table[key] = random_below(&seed, 3) ? step : VISTA_NONE;
        if (table[key] == VISTA_NONE)
            vista_index_remove(&index, key << 40);
        else
            require(vista_index_put(NULL, &index, key << 40, step));
        for (key = 0; key < KEYS; key++) {
            require(vista_index_find(&index, key << 40) == table[key]);
            held += table[key] != VISTA_NONE;
        }
        assert_int_equal(index.count, held);
    }
    vista_index_clear(&index);
    for (uint64_t key = 0; key < KEYS; key++)
        assert_int_equal(vista_index_find(&index, key << 40), VISTA_NONE);
    vista_index_free(NULL, &index);
}

TEST(a_full_index_replaces_a_value_without_memory)
{
    vista_index index = {0};
    require(vista_index_reserve(NULL, &index, 1));
    uint32_t count = 0;
    while (vista_index_put(&empty_heap, &index, count, count))
        count++;
    assert_int_equal(index.count, count);
    assert_true(vista_index_put(&empty_heap, &index, 0, 77));
    assert_int_equal(vista_index_find(&index, 0), 77);
    vista_index_free(NULL, &index);
}

TEST(equal_names_are_kept_once_at_one_address)
{
    vista_names names = {0};
    const char *oak = vista_names_keep(NULL, &names, text_of("oak"));
    for (int i = 0; i < 100; i++)
        assert_string_equal(vista_names_keep(NULL, &names, text_of("%d", i)), text_of("%d", i));
    assert_ptr_equal(vista_names_keep(&empty_heap, &names, "oak"), oak);
    assert_null(vista_names_keep(&empty_heap, &names, "elm"));
    vista_names_free(NULL, &names);
}

static int compare_keys(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

TEST(sorting_agrees_with_qsort_whichever_bits_differ)
{
    static const uint64_t masks[] = {UINT64_MAX, 0, 1, 0xff00, 0x8000000000000001, 0xffff000000};
    static const size_t counts[] = {0, 1, 32, 33, 5000};
    static uint64_t ours[5000], theirs[5000];
    uint64_t seed = 2;
    for (size_t m = 0; m < VISTA_COUNT_OF(masks); m++) {
        for (size_t c = 0; c < VISTA_COUNT_OF(counts); c++) {
            for (size_t i = 0; i < counts[c]; i++) {
                uint64_t high = random_below(&seed, UINT32_MAX);
                ours[i] = theirs[i] = (high << 32 | random_below(&seed, UINT32_MAX)) & masks[m];
            }
            vista_sort(ours, counts[c]);
            qsort(theirs, counts[c], sizeof *theirs, compare_keys);
            assert_memory_equal(ours, theirs, sizeof ours);
        }
    }
}

TEST(the_bits_of_a_mask_are_visited_from_the_lowest)
{
    const char *visited = "";
    VISTA_EACH_BIT (lane, vista_first_bits(2) | vista_bit(63))
        visited = text_of("%s %d", visited, (int)lane);
    assert_string_equal(visited, " 0 1 63");
    assert_int_equal(vista_bit_count(vista_first_bits(64)), 64);
    assert_int_equal(vista_bit_count(vista_first_bits(0)), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_keeps_its_items_when_it_grows_and_when_it_cannot),
        cmocka_unit_test(an_index_agrees_with_a_plain_table_through_puts_and_removals),
        cmocka_unit_test(a_full_index_replaces_a_value_without_memory),
        cmocka_unit_test(equal_names_are_kept_once_at_one_address),
        cmocka_unit_test(sorting_agrees_with_qsort_whichever_bits_differ),
        cmocka_unit_test(the_bits_of_a_mask_are_visited_from_the_lowest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
