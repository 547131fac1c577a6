/* Makes one allocation or one read fail, be it ours, SQLite's or cJSON's. The program must be
 * linked with --wrap for each function that failing.c wraps. */
#ifndef VISTA_TESTS_FAULTS_FAILING_H
#define VISTA_TESTS_FAULTS_FAILING_H

#include <vistalod/base.h>

typedef enum failure {
    FAIL_ALLOCATION,
    FAIL_SQLITE_ALLOCATION,
    FAIL_JSON_ALLOCATION,
    FAIL_READ,
    FAILURE_KINDS
} failure;

/* Before SQLite is first used. */
void failing_install(void);

/* The `nth` of that kind from now on fails, counting from 1. */
void failing_arm(failure kind, long nth);

/* For a test's own server, which may be linked statically too. */
void failing_spare_other_threads(bool spare);

/* Returns whether it came to that. */
bool failing_disarm(void);

#endif
