/* The judgements as JUnit XML, for Jenkins and GitLab. */
#pragma once

#include "report/report.h"

/* Each source is a class, with a case for reading it and one for each of its checks.
 * Returns: (transfer full): the file. */
GBytes *pf_junit_render(const PfReport *report);
