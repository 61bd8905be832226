/* What the units of Go's results mean: its own, and those that "Unit" lines describe. */
#pragma once

#include "kinds/benchmark/model.h"

typedef struct PfGoUnits PfGoUnits;

PfGoUnits *pf_go_units_new(void);
void pf_go_units_free(PfGoUnits *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfGoUnits, pf_go_units_free)

/* Reads "Unit UNIT better=higher assume=exact". It fails past a limit. */
gboolean pf_go_units_read_line(PfGoUnits *self, const char *text, GError **error);

/* Returns: all of a value in @unit, which it borrows, but for its number and process. */
PfBenchmarkValue pf_go_units_describe(const PfGoUnits *self, const char *unit);

/* Returns: whether @unit is only the beginning of one of Go's own. */
gboolean pf_go_unit_is_cut(const char *unit);
