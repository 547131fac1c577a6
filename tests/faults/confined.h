/* Running the command line with little memory and processor time. */
#ifndef VISTA_TESTS_FAULTS_CONFINED_H
#define VISTA_TESTS_FAULTS_CONFINED_H

#include "tests/support/support.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) /* these reserve terabytes */
#define CONFINED "ulimit -t 60; "
#else
#define CONFINED "ulimit -t 20; ulimit -d 262144; "
#endif

static inline void assert_refused(const char *command, const char *place, const char *cause)
{
    const outcome ran = run(CONFINED "vistalod %s %s", command, place);
    assert_contains(text_of("%s%s", ran.out, ran.err), cause);
    assert_int_equal(ran.status, 1);
}

#endif
