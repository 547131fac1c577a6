#include "src/base/hash.h"
#include "src/base/print.h"
#include "src/base/spelling.h"
#include "src/base/tangent.h"
#include "tests/support/support.h"

TEST(our_tangent_is_the_c_librarys_to_twelve_digits)
{
    for (int tenths = 1; tenths <= 1790; tenths++)
        assert_near(vista_half_fov_tangent(tenths / 10.0) / tan(tenths * VISTA_PI / 3600), 1,
                    1e-12);
}

TEST(many_lengths_are_checked_as_each_would_be)
{
    const double above = nextafter(VISTA_MAX_LENGTH, INFINITY);
    const double cases[] = {0, 5e-324, 1, VISTA_MAX_LENGTH, above, 1e308, INFINITY, NAN};
    for (size_t i = 0; i < 2 * VISTA_COUNT_OF(cases); i++) {
        for (size_t place = 0; place < 9; place++) {
            double values[9] = {0};
            values[place] = copysign(cases[i / 2], i % 2 ? -1 : 1);
            assert_int_equal(vista_are_lengths(values, 9), vista_is_length(values[place]));
        }
    }
}

TEST(the_hashes_are_the_published_fnv_and_splitmix)
{
    assert_int_equal(vista_hash_string("a"), 0xaf63dc4c8601ec8c);
    assert_int_equal(vista_hash_mix(0, 0), 0xe220a8397b1dcdaf);
}

TEST(a_printer_cuts_off_and_counts_on)
{
    char text[6];
    vista_printer printer = vista_printer_on(text, sizeof text);
    for (int i = 0; i < 3; i++)
        vista_print(&printer, "%d,", 10 + i);
    assert_string_equal(text, "10,11");
    assert_int_equal(printer.length, 9);
}

TEST(the_nearest_spelling_ignores_case)
{
    vista_spelling spelling = {.typed = "MAXNODE"};
    vista_spelling_offer(&spelling, "maxBytes");
    vista_spelling_offer(&spelling, "maxNodes");
    vista_spelling_offer(&spelling, text_of("%0200d", 0));
    assert_string_equal(spelling.nearest, "maxNodes");
}

TEST(an_error_gains_its_context_and_stays_one_line)
{
    (void)VISTA_FAIL(&test_error, VISTA_ERROR_IO, "a\nb");
    vista_error_prefix(&test_error, "file %d", 2);
    assert_string_equal(test_error.message, "file 2: a b");
    assert_int_equal(test_error.status, VISTA_ERROR_IO);
}

TEST(an_older_callers_struct_is_read_and_written_only_as_far_as_it_goes)
{
    uint32_t theirs[3] = {8, 5, 99}, ours[3] = {1, 1, 1};
    vista_read_sized(ours, sizeof ours, theirs);
    assert_memory_equal(ours, ((uint32_t[]){8, 5, 0}), sizeof ours);
    vista_write_sized(theirs, (uint32_t[]){12, 6, 7}, sizeof ours);
    assert_memory_equal(theirs, ((uint32_t[]){8, 6, 99}), sizeof theirs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_tangent_is_the_c_librarys_to_twelve_digits),
        cmocka_unit_test(many_lengths_are_checked_as_each_would_be),
        cmocka_unit_test(the_hashes_are_the_published_fnv_and_splitmix),
        cmocka_unit_test(a_printer_cuts_off_and_counts_on),
        cmocka_unit_test(the_nearest_spelling_ignores_case),
        cmocka_unit_test(an_error_gains_its_context_and_stays_one_line),
        cmocka_unit_test(an_older_callers_struct_is_read_and_written_only_as_far_as_it_goes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
