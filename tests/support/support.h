/* What all tests share. */
#ifndef VISTA_TESTS_SUPPORT_H
#define VISTA_TESTS_SUPPORT_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cJSON.h>
#include <cmocka.h>

#include "src/base/error.h"
#include "src/base/memory.h"
#include "tests/support/system.h"

/* The status of a program that skipped a case and failed none. */
enum { EXIT_SKIPPED = 77 };

/* Defines a test; list it with cmocka_unit_test. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Ends the test as failed. Unlike cmocka's own, analysers know that it does not return. */
_Noreturn void fail_here(const char *file, int line, const char *format, ...) VISTA_PRINTF(3, 4);

#define require(condition)                                                                         \
    ((condition) ? (void)0 : fail_here(__FILE__, __LINE__, "not true: %s", #condition))
#define assert_near(value, expected, tolerance)                                                    \
    check_near(value, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

/* Pass &test_error to the call. */
extern vista_error test_error;
#define assert_ok(call)                                                                            \
    ((call) == VISTA_OK ? (void)0 : fail_here(__FILE__, __LINE__, "%s", test_error.message))
#define assert_fails(call, part)                                                                   \
    (require((call) != VISTA_OK), assert_contains(test_error.message, part))

void check_near(double value, double expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

/* The strings below last until the program ends. */
const char *text_of(const char *format, ...) VISTA_PRINTF(1, 2);

/* A path in a folder that is removed when the program ends. */
const char *scratch_path(const char *name);
const char *scratch_file(const char *name, const char *text);
const char *scratch_bytes(const char *name, const void *bytes, size_t size);

/* A path below VISTALOD_TEST_DATA (../shared by default). Skips the test if it is not there. */
const char *shared_path(const char *relative);

typedef struct outcome {
    int status;
    const char *out, *err;
} outcome;

/* Runs a shell command with the built programs first on the PATH. */
outcome run(const char *format, ...) VISTA_PRINTF(1, 2);

/* Runs a command that must succeed and print one JSON object, which lasts until the end. */
const cJSON *run_json(const char *format, ...) VISTA_PRINTF(1, 2);

/* The member at a path such as "bounds.min.0", which must be there. */
const cJSON *json_at(const cJSON *json, const char *path);
double json_number(const cJSON *json, const char *path);
const char *json_string(const cJSON *json, const char *path);

/* Seeded random numbers: any state will do. */
uint32_t random_below(uint64_t *state, uint32_t limit);
double random_between(uint64_t *state, double low, double high);

#endif
