/* The lines that CTest picks out of a test's output and sends to CDash. */
#pragma once

#include "output/images.h"
#include "report/report.h"

/* Appends the verdict, the figures that are under a limit or watched, the printed pictures and the
 * PDF. Those files are in @folder, an absolute path. */
void pf_ctest_print(GString *lines, const PfReport *report, const PfImages *images,
                    const char *folder, const char *pdf_name);
