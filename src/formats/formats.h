/* The table of formats. The first to recognise a file has it. */
#pragma once

#include "report/kind.h"

/* clang-format off */
#define PF_EACH_FORMAT(ROW)                                                                        \
    ROW(pprof)                                                                                     \
    ROW(perf_script)                                                                               \
    ROW(rocprof)                                                                                   \
    ROW(coz)                                                                                       \
    ROW(holoscan)                                                                                  \
    ROW(otlp)                                                                                      \
    ROW(gpu)                                                                                       \
    ROW(mantis)                                                                                    \
    ROW(spot)                                                                                      \
    ROW(caliper)                                                                                   \
    ROW(google_benchmark)                                                                          \
    ROW(pytest_benchmark)                                                                          \
    ROW(hyperfine)                                                                                 \
    ROW(jmh)                                                                                       \
    ROW(go_bench)                                                                                  \
    ROW(table)                                                                                     \
    ROW(requests)                                                                                  \
    ROW(folded)
/* clang-format on */

#define PF_DECLARE_FORMAT(name) extern const PfFormat pf_format_##name;
PF_EACH_FORMAT(PF_DECLARE_FORMAT)
