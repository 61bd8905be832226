#include "kinds/utilization/model.h"

#include "base/error.h"
#include "base/values.h"
#include "base/words.h"
#include "io/lines.h"
#include "stats/median.h"
#include "stats/moments.h"

#include <math.h>
#include <string.h>

static gboolean read_values(char *line, GArray *values, GError **error)
{
    for (char *field; (field = strsep(&line, ",")) != NULL;) {
        double value = 0;

        if (g_strstrip(field)[0] == '\0')
            continue;
        if (!pf_parse_number(field, &value)) {
            g_autofree char *excerpt = pf_excerpt(field, -1);

            return pf_fail(error, "expected a percentage, found %s", excerpt);
        }
        g_array_append_val(values, value);
    }
    return TRUE;
}

static gboolean read_file(const char *path, GArray *values, GError **error)
{
    g_autoptr(PfLines) lines = pf_lines_open(path, error);

    if (lines == NULL)
        return FALSE;
    for (PfLine *line; (line = pf_lines_next(lines)) != NULL;) {
        gboolean is_text = strlen(line->text) == line->length ||
                           pf_fail(error, "expected percentages, found a NUL byte");

        if (!is_text || !read_values(line->text, values, error))
            return pf_lines_blame(lines, error);
    }
    return pf_lines_finish(lines, error);
}

static void summarise(PfGpuUse *self, double *values, size_t count)
{
    double sum = 0;

    self->count = count;
    self->mean = self->min = self->max = self->median = NAN;
    if (count == 0)
        return;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
        self->min = fmin(self->min, values[i]);
        self->max = fmax(self->max, values[i]);
    }
    self->mean = sum / count;
    self->median = pf_median(values, count);
}

gboolean pf_gpu_read(PfSource *source, GError **error)
{
    PfGpuUse *self = pf_arena_new0(source->arena, PfGpuUse);
    g_autoptr(GArray) pooled = g_array_new(FALSE, FALSE, sizeof(double));

    self->files = pf_arena_list(source->arena);
    for (guint i = 0; i < source->files->len; i++) {
        GArray *values = pf_arena_array(source->arena, sizeof(double));

        if (!read_file(((const PfFile *)source->files->pdata[i])->path, values, error))
            return FALSE;
        g_ptr_array_add(self->files, values);
        g_array_append_vals(pooled, values->data, values->len);
    }
    summarise(self, (double *)pooled->data, pooled->len);
    if (self->count == 0)
        pf_source_warn(source, "%s holds no GPU utilisation; a run under about 8 s leaves none",
                       ((const PfFile *)source->files->pdata[0])->path);
    source->model = self;
    return TRUE;
}

gboolean pf_gpu_measure(PfSource *source, G_GNUC_UNUSED GError **error)
{
    const PfGpuUse *self = source->model;
    const char *const metrics[] = {"mean", "min", "max", "median"};
    const double figures[] = {self->mean, self->min, self->max, self->median};
    PfWatched *watched =
        pf_watch(source->arena, source->watched, "gpu", "", "mean", self->mean, "%");

    pf_measure(source, "gpu", "", "count", self->count, "count");
    for (size_t i = 0; i < G_N_ELEMENTS(metrics); i++) {
        if (self->count > 0)
            pf_measure(source, "gpu", "", metrics[i], figures[i], "%");
        else
            pf_measure_gap(source, "gpu", "", metrics[i], "%");
    }

    watched->rule = PF_WATCH_ON_REQUEST;
    watched->shown_subject = "GPU utilisation";
    for (guint i = 0; i < self->files->len; i++) {
        const GArray *values = self->files->pdata[i];

        if (values->len > 0)
            pf_watched_add_replicate(
                watched, pf_moments_of((const double *)values->data, values->len).mean, NULL, 0);
    }
    return TRUE;
}

/* Under another name, only the runners' single line of percentages is plain enough. */
gboolean pf_gpu_recognise(const PfFile *file, const GString *head)
{
    g_autofree char *text = g_strstrip(g_strdup(head->str));
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));

    if (strspn(head->str, "0123456789.,e- \t\r\n") != head->len)
        return FALSE;
    if (pf_file_is(file, PF_GPU_FILE_PATTERN))
        return TRUE;
    /* `perfolio analyze` writes *_values.csv, which look the same but hold latencies. */
    if (!pf_file_is(file, "*.csv") || pf_file_is(file, "*_values.csv") ||
        strchr(text, '\n') != NULL || !read_values(text, values, NULL))
        return FALSE;
    for (guint i = 0; i < values->len; i++) {
        if (g_array_index(values, double, i) < 0 || g_array_index(values, double, i) > 100)
            return FALSE;
    }
    return values->len > 1;
}
