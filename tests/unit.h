/* What every file of C tests includes. */
#pragma once

#include <check.h>
#include <glib.h>

void pf_test_register(const TTest *test);

/* Defines a test and registers it, so that none can be built and never run. */
#define PF_TEST(name)                                                                              \
    static void name##_body(void);                                                                 \
    START_TEST(name)                                                                               \
    {                                                                                              \
        name##_body();                                                                             \
    }                                                                                              \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void name##_register(void)                                 \
    {                                                                                              \
        pf_test_register(name);                                                                    \
    }                                                                                              \
    static void name##_body(void)

/* Returns: the path of a new file that holds @content; it is removed when the test ends. */
const char *pf_test_file(const char *content);
