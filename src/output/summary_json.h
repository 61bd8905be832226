/* summary.json: the verdict, the findings and the sources, for scripts. */
#pragma once

#include "report/report.h"

/* Returns: (transfer full) */
GBytes *pf_summary_json_render(const PfReport *report);
