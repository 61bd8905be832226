/* What Caliper's and Adiak's names say about a run as a whole. */
#pragma once

#include "kinds/calltree/model.h"

/* Gives each item of the finished @run's metadata its role, and fills in the run's launch time,
 * commit, elapsed time and summarised ranks. */
void pf_caliper_interpret_run(PfCallRun *run);
