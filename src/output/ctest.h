/* The lines that CTest picks out of a test's output and sends to CDash. */
#pragma once

#include "output/images.h"
#include "report/report.h"

/* CTest obeys its tags anywhere in what a test prints, on either stream.
 * Returns: (transfer full): @text as from pf_printable, with a space after the "<" of any such tag.
 */
char *pf_ctest_printable(const char *text);

/* Appends the line <TAG type="TYPE" name="NAME">VALUE</TAG>. */
void pf_ctest_print_tag(GString *lines, const char *tag, const char *type, const char *name,
                        const char *value);

/* Appends the verdict, the figures that are under a limit or watched, the printed pictures and the
 * PDF. Those files are in @folder, an absolute path. */
void pf_ctest_print(GString *lines, const PfReport *report, const PfImages *images,
                    const char *folder, const char *pdf_name);
