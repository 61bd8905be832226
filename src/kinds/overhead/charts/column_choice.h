/* Which of a source's series columns are charted. */
#pragma once

#include "kinds/overhead/charts/view.h"

typedef struct {
    GPtrArray *charted; /* names, in the table's order */
    PfNames *constant;
    PfNames *crowded_out;
} PfColumnChoice;

/* Takes up to @most columns, in turn from each collector. Columns that never change are left out,
 * unless the job names its metrics. The view's arena owns the result's members. */
PfColumnChoice pf_choose_columns(const PfOverheadView *view, size_t most);
