#include "pipeline/stale_inputs.h"

#include "pipeline/receipt.h"

#include <string.h>

gboolean pf_needs_freshness_check(const PfJob *job)
{
    return job->output != NULL && !job->skips_recording && pf_job_has_reference(job) &&
           !pf_settings_has(job->report, "history");
}

static char *digest_source(const PfSource *source)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);

    g_checksum_update(checksum, (const guchar *)source->name, -1);
    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *series = source->watched->pdata[i];

        g_checksum_update(checksum, (const guchar *)&series->value, sizeof series->value);
    }
    return g_strdup(g_checksum_get_string(checksum));
}

char *pf_digest_inputs(const GPtrArray *sources)
{
    GString *digests = g_string_new(NULL);

    for (guint i = 0; i < sources->len; i++) {
        g_autofree char *digest = digest_source(sources->pdata[i]);

        g_string_append_printf(digests, "%s%s", i > 0 ? " " : "", digest);
    }
    return g_string_free(digests, FALSE);
}

/* Figures alone do not tell, since a size or a count of instructions may never vary. */
static gboolean is_unchanged(const PfSource *source, const PfReceipt *last)
{
    for (guint i = 0; i < source->files->len; i++) {
        if (pf_file_modified_s(source->files->pdata[i]) >= (double)last->written_s)
            return FALSE;
    }

    g_autofree char *digest = digest_source(source);
    return strstr(last->inputs, digest) != NULL;
}

void pf_tell_of_stale_inputs(const PfJob *job, const PfReport *report)
{
    if (!pf_needs_freshness_check(job) || !pf_job_is_live(job))
        return;

    PfReceipt last = pf_receipt_read(job);
    const PfSettings *told = NULL;
    if (last.inputs == NULL || last.date == NULL || strcmp(last.date, job->date) >= 0)
        return;
    for (guint i = 0; i < report->sources->len; i++) {
        const PfSource *source = report->sources->pdata[i];

        if (source->checks->len == 0 || source->is_only_baseline || source->settings == told ||
            pf_settings_has(source->settings, "max-age") || !is_unchanged(source, &last))
            continue;
        told = source->settings;
        g_ptr_array_add(report->notices,
                        (gpointer)pf_arena_printf(
                            report->document->arena,
                            "%s has no new data since the run of %s; did the benchmark run? If it "
                            "need not run every night, give the source a \"max-age\"",
                            source->name, last.date));
    }
}
