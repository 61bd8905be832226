/* Follows the output of `go test` line by line: results, failures, skips, crashes and settings. */
#pragma once

#include "kinds/benchmark/model.h"

/* Adds the file at @path to @suite, and takes @suffix (nullable) off the benchmarks' names. */
gboolean pf_go_read_output(PfBenchmarkSuite *suite, const char *path, const char *suffix,
                           GError **error);
