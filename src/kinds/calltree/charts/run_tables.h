/* The runs and their metadata. */
#pragma once

#include "kinds/calltree/charts/view.h"

/* Adds a table of the newest runs, and the baseline's, with the metadata that differs. */
void pf_calltree_add_run_table(const PfCallView *view, PfBlock *parent);

/* Adds all the newest run's metadata, folded away on the page. */
void pf_calltree_add_metadata(const PfCallView *view, PfBlock *parent);
