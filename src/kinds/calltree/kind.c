#include "kinds/calltree/kind.h"

#include "kinds/calltree/analysis/change_rows.h"
#include "kinds/calltree/analysis/watch.h"
#include "kinds/calltree/charts/section.h"
#include "kinds/calltree/collection.h"

#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const PfKey keys[] = {
    {.name = "metric",
     .type = PF_KEY_TEXT,
     .help =
         "the metric, event or sample type that weighs the tree; by default the most telling time"},
    {.name = "fixed-length",
     .type = PF_KEY_CHOICE,
     .fallback = "auto",
     .help = "`yes` if each profile covers a set time and not a set task, so that shares are "
             "compared; `auto` goes by the file",
     .choices = CHOICES("auto", "yes", "no")},
    {.name = "detail-runs",
     .type = PF_KEY_COUNT,
     .fallback = "10",
     .help = "how many of the newest runs measurements.csv has in full",
     .choices = CHOICES("all")},
    {.name = "where",
     .type = PF_KEY_TEXT,
     .help =
         "keep only the runs whose metadata match NAME=GLOB; of those on one name, any may match",
     .repeats = TRUE},
    {.name = "per-rank",
     .type = PF_KEY_BOOLEAN,
     .fallback = "no",
     .help = "also write each rank's values to measurements.csv, where a run has several ranks"},
    {NULL},
};

const PfKind pf_kind_calltree = {
    .title = "Call trees",
    .keys = keys,
    .split = pf_collection_split,
    .analyse = pf_calltree_analyse,
    .watch_nights = pf_calltree_watch_nights,
    .measure_changes = pf_calltree_measure_changes,
    .section = &pf_calltree_section,
};
