/* Correct code that a supported compiler gets wrong without the flags of cmake/targets.cmake. */
#include "tests/support/support.h"

enum { ROWS = 21, COLUMNS = 71 };

typedef struct grid {
    char marks[ROWS][COLUMNS + 1];
    int ranks[ROWS][COLUMNS];
} grid;

__attribute__((noinline)) static void paint(grid *g, int first, int last, int rank)
{
    for (int row = first; row <= last && row < ROWS; row++)
        for (int column = first; column <= last && column < COLUMNS; column++)
            if (rank < g->ranks[row][column]) {
                g->ranks[row][column] = rank;
                g->marks[row][column] = '#';
            }
}

TEST(a_loop_over_parallel_arrays_is_not_dropped)
{
    static grid g;
    volatile int first = 1, last = 3, rank = -1;
    paint(&g, first, last, rank);
    assert_int_equal(g.marks[2][2], '#');
    assert_int_equal(g.ranks[2][2], -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_over_parallel_arrays_is_not_dropped)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
