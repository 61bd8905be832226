/* Some files look whole when they are cut: a table inside its last number, a profile between two
 * records. Only the verdict can raise the doubt, since what was lost shows as a gain. */
#pragma once

#include "report/report.h"

/* Call it once each source has its checks. */
void pf_tell_of_cut_files(const PfReport *report);
