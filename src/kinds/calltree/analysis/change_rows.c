#include "kinds/calltree/analysis/change_rows.h"

#include "kinds/calltree/analysis/newcomers.h"
#include "kinds/calltree/collection.h"

/* The change of a series with a check is the check's, and its percentage is the pipeline's row. */
static void measure_path(PfSource *source, const PfCallDifferences *self,
                         const PfPathDifference *path, const char *unit)
{
    double change = path->inclusive_after - path->inclusive_before;

    pf_measure(source, path->subject, "", "change_exclusive", pf_path_difference(path), unit);
    if (path->check != NULL) {
        pf_measure(source, path->subject, "", "change_inclusive",
                   path->check->after - path->check->before, unit);
    } else if (self->is_complete) {
        pf_measure(source, path->subject, "", "change_inclusive", change, unit);
        if (path->inclusive_before > 0)
            pf_measure(source, path->subject, "", "change_percent",
                       100 * change / path->inclusive_before, "%");
    }
}

void pf_calltree_measure_changes(PfSource *source)
{
    PfCallAnalysis *analysis = ((PfCollection *)source->model)->analysis;
    const PfCallDifferences *self =
        analysis->tonight->len > 0 ? pf_call_differences_new(source) : NULL;

    analysis->differences = self;
    for (guint i = 1; self != NULL && i < self->count; i++) {
        const PfPathDifference *path = &self->paths[i];

        if ((path->is_there || path->was_there) && path->successor == NULL)
            measure_path(source, self, path, pf_compared_unit(analysis));
    }
    if (self != NULL)
        pf_tell_newcomer(source, self);
}
