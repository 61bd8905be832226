#include "formats/benchmarks/go_units.h"

#include "base/error.h"
#include "formats/benchmarks/go_lines.h"

#include <string.h>

static const char *const standard_units[] = {"ns/op", "B/op", "allocs/op", "MB/s", "sec/op", NULL};

struct PfGoUnits {
    GHashTable *described; /* PfBenchmarkValue, by unit */
};

PfGoUnits *pf_go_units_new(void)
{
    PfGoUnits *self = g_new(PfGoUnits, 1);

    self->described = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return self;
}

void pf_go_units_free(PfGoUnits *self)
{
    g_hash_table_unref(self->described);
    g_free(self);
}

PfBenchmarkValue pf_go_units_describe(const PfGoUnits *self, const char *unit)
{

    const PfBenchmarkValue *said =
        g_hash_table_size(self->described) > 0 ? g_hash_table_lookup(self->described, unit) : NULL;
    PfBenchmarkValue value = said != NULL ? *said : (PfBenchmarkValue){0};

    value.unit = unit;
    value.metric = g_strv_contains(standard_units, unit) ? NULL : unit;
    value.is_secondary = strcmp(unit, "MB/s") == 0;
    return value;
}

gboolean pf_go_unit_is_cut(const char *unit)
{
    for (size_t i = 0; standard_units[i] != NULL; i++) {
        if (g_str_has_prefix(standard_units[i], unit))
            return strcmp(standard_units[i], unit) != 0;
    }
    return FALSE;
}

gboolean pf_go_units_read_line(PfGoUnits *self, const char *text, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t", PF_GO_FIELD_LIMIT);
    const char *const *fields = (const char *const *)words;
    const char *const *unit = fields + 1;

    while (*unit != NULL && **unit == '\0')
        unit++;
    if (*unit == NULL)
        return TRUE;

    PfBenchmarkValue *said = g_hash_table_lookup(self->described, *unit);
    if (said == NULL) {
        said = g_new0(PfBenchmarkValue, 1);
        g_hash_table_insert(self->described, g_strdup(*unit), said);
    }
    if (g_strv_contains(fields, "better=higher"))
        said->better = PF_BETTER_HIGHER;
    if (g_strv_contains(fields, "better=lower"))
        said->better = PF_BETTER_LOWER;
    said->is_exact |= g_strv_contains(fields, "assume=exact");
    return g_hash_table_size(self->described) <= PF_BENCHMARK_SERIES_LIMIT ||
           pf_fail(error, "more units than the limit of %d", PF_BENCHMARK_SERIES_LIMIT);
}
