/* The status that a test program ends with. This one runs itself to see it. */
#include "tests/support/support.h"

static const char *self;

TEST(passes)
{
    require(self != NULL);
}

TEST(lacks_its_data)
{
    shared_path("no such file");
}

TEST(fails)
{
    require(self == NULL);
}

TEST(a_skip_is_no_pass_and_hides_no_failure)
{
    assert_int_equal(run("%s 1", self).status, EXIT_SUCCESS);
    assert_int_equal(run("%s 2", self).status, EXIT_SKIPPED);
    assert_int_equal(run("%s 3", self).status, EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest samples[] = {cmocka_unit_test(passes), cmocka_unit_test(lacks_its_data),
                                         cmocka_unit_test(fails)};
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_skip_is_no_pass_and_hides_no_failure)};
    self = own_command();
    return argc > 1
               ? _cmocka_run_group_tests("samples", samples, strtoul(argv[1], NULL, 10), NULL, NULL)
               : cmocka_run_group_tests(tests, NULL, NULL);
}
