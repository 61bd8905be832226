#pragma once

#include <stddef.h>

/* A NULL-terminated list of strings, for a table or for one call. */
#define PF_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
