#include "pipeline/cut_tables.h"

#include "report/check.h"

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

void pf_tell_of_cut_tables(const PfReport *report)
{
    for (guint i = 0; i < report->sources->len; i++) {
        PfSource *source = report->sources->pdata[i];
        const PfCheck *fall = find_great_fall(source);
        const PfFile *table = fall != NULL ? find_open_ended_table(source) : NULL;

        if (table != NULL)
            pf_source_unjudged(source,
                               "%s changed by %s, and %s may be cut off inside its last number; if "
                               "it is whole, end it with a line break",
                               pf_check_shown_subject(fall), pf_check_change(fall).text,
                               table->path);
    }
}
