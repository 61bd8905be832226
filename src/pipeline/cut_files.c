#include "pipeline/cut_files.h"

#include "report/kind.h"
#include "verdict/lost_regions.h"

#include <stdio.h>

/* In percent. A lost digit takes off at least 90, which may hide a value that had doubled. */
#define FALL_OF_A_LOST_DIGIT 80

static gboolean ends_in_digit(const PfFile *file)
{
    FILE *stream = file->size > 0 ? fopen(file->path, "rbe") : NULL;
    if (stream == NULL)
        return FALSE;

    int last = fseek(stream, -1, SEEK_END) == 0 ? getc(stream) : EOF;
    fclose(stream);
    return g_ascii_isdigit(last);
}

/* Returns: (nullable): a table of @source that may be cut. A packed one would fail its checksum. */
static const PfFile *find_open_ended_table(const PfSource *source)
{
    for (guint i = 0; i < source->files->len; i++) {
        const PfFile *file = source->files->pdata[i];

        if ((pf_file_is(file, "*.csv") || pf_file_is(file, "*.tsv")) &&
            g_str_equal(file->path, file->plain_path) && ends_in_digit(file))
            return file;
    }
    return NULL;
}

/* Returns: (nullable): a check whose gain a lost digit could explain. */
static const PfCheck *find_great_fall(const PfSource *source)
{
    for (guint i = 0; i < source->checks->len; i++) {
        const PfCheck *check = source->checks->pdata[i];

        if (check->change <= -FALL_OF_A_LOST_DIGIT && check->outcome >= PF_OUTCOME_IMPROVEMENT)
            return check;
    }
    return NULL;
}

static void tell_of_cut_table(PfSource *source)
{
    const PfCheck *fall = find_great_fall(source);
    const PfFile *table = fall != NULL ? find_open_ended_table(source) : NULL;

    if (table != NULL)
        pf_source_unjudged(source,
                           "%s changed by %s, and %s may be cut off inside its last number; if "
                           "it is whole, end it with a line break",
                           pf_check_shown_subject(fall), pf_check_change(fall).text, table->path);
}

static gboolean has_outcome(const PfSource *source, PfOutcome outcome)
{
    for (guint i = 0; i < source->checks->len; i++) {
        if (((const PfCheck *)source->checks->pdata[i])->outcome == outcome)
            return TRUE;
    }
    return FALSE;
}

/* Returns: (nullable): what a cut would explain in the verdict on @source, in words. */
static const char *find_sign_of_cut(const PfSource *source, const PfOpenEnd *end)
{
    const PfWatched *whole = pf_run_of_regions(source->watched);
    if (whole == NULL || whole->check == NULL)
        return NULL;

    gboolean has_gain = has_outcome(source, PF_OUTCOME_IMPROVEMENT);
    if (!end->loses_whole_paths)
        return has_gain ? "looks faster" : NULL;

    PfKeptRegions kept = pf_weigh_kept_regions(whole->check);
    if (!kept.are_fewer)
        return NULL;
    if (has_gain)
        return "looks faster";
    return kept.are_slower && whole->check->outcome != PF_OUTCOME_REGRESSION
               ? "lacks some stacks and is slower in the rest"
               : NULL;
}

static void tell_of_cut_profile(PfSource *source)
{
    const PfOpenEnd *end = source->failure == NULL ? source->format->open_end : NULL;
    const char *sign = end != NULL ? find_sign_of_cut(source, end) : NULL;

    for (guint i = source->files->len; sign != NULL && i > 0; i--) {
        const PfFile *file = source->files->pdata[i - 1];

        /* Opening a pipe again would wait for ever; its size is 0. */
        if (file->size > 0 && end->applies_to(file)) {
            pf_source_unjudged(source, "the run %s, and %s may have been cut short; %s", sign,
                               file->path, end->mend);
            return;
        }
    }
}

void pf_tell_of_cut_files(const PfReport *report)
{
    for (guint i = 0; i < report->sources->len; i++) {
        tell_of_cut_table(report->sources->pdata[i]);
        tell_of_cut_profile(report->sources->pdata[i]);
    }
}
