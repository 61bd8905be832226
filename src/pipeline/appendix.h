/* The report's last section: the files read, the warnings and the methods. */
#pragma once

#include "report/report.h"

/* Returns: the list of methods, for the other sections to add to. */
PfBlock *pf_add_appendix(PfDocument *document, const GPtrArray *sources);
