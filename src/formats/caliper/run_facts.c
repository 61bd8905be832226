#include "formats/caliper/run_facts.h"

#include "formats/caliper/metric_names.h"
#include "formats/word_list.h"

#include <fnmatch.h>
#include <math.h>

#define COMMIT_NAMES PF_WORDS("commit", "git_commit", "git.commit", "git_hash", "revision")
#define ELAPSED_NAMES PF_WORDS("elapsed_time", "walltime")

/* The first row that has a pattern for a name counts. Programs name most of their metadata
 * themselves, so beyond Adiak's own names these are the usual spellings. */
static const struct {
    PfMetadataRole role;
    const char *const *patterns;
} roles[] = {
    {PF_METADATA_FORMAT, PF_WORDS("cali.*", "spot.*")},
    {PF_METADATA_BOOKKEEPING, PF_WORDS("starttime.*", "opts:*")},
    {PF_METADATA_REPEATED, PF_WORDS("launchday", "jobsize", "mpi.world.size")},
    {PF_METADATA_IDENTITY, PF_WORDS("launchdate")},
    {PF_METADATA_IDENTITY, COMMIT_NAMES},
    {PF_METADATA_CONDITION, PF_WORDS("cluster")},
    {PF_METADATA_RESULT, ELAPSED_NAMES},
    {PF_METADATA_RESULT, PF_WORDS("cputime", "systime", "figure_of_merit", "fom")},
    {PF_METADATA_PROBLEM,
     PF_WORDS("size", "problem", "problem?size*", "problemsize*", "input?size", "inputsize",
              "mesh?size", "grid?size", "matrix?size", "size?factor", "sizefactor")},
};

static PfMetadataRole role_of(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(roles); i++) {
        for (const char *const *pattern = roles[i].patterns; *pattern != NULL; pattern++) {
            if (g_ascii_tolower(name[0]) == (*pattern)[0] &&
                fnmatch(*pattern, name, FNM_CASEFOLD) == 0)
                return roles[i].role;
        }
    }
    return PF_METADATA_PLAIN;
}

static double first_number(const PfCallRun *run, const char *const *names)
{
    for (const char *const *name = names; *name != NULL; name++) {
        const PfMetadata *item = pf_call_run_metadata(run, *name);

        if (item != NULL && item->number >= 0)
            return item->number;
    }
    return NAN;
}

static const char *first_text(const PfCallRun *run, const char *const *names)
{
    while (names[1] != NULL && pf_call_run_text(run, names[0])[0] == '\0')
        names++;
    return pf_call_run_text(run, names[0]);
}

/* mpi.world.size is often absent, so the count is the sum over the mean where the sum is largest.
 */
static guint summarised_ranks(const PfCallRun *run)
{
    const PfCallColumn *sums = pf_call_run_column(run, PF_SUMMARY_TOTAL);
    const PfCallColumn *averages = pf_call_run_column(run, PF_SUMMARY_AVERAGE);
    double largest = 0;
    double ranks = 1;

    if (run->names_its_ranks || run->ranks->len > 1 || sums == NULL || averages == NULL)
        return 0;
    for (guint node = 0; node < run->node_count; node++) {
        if (sums->stored[node] > largest && averages->stored[node] > 0) {
            largest = sums->stored[node];
            ranks = round(largest / averages->stored[node]);
        }
    }
    return (guint)CLAMP(ranks, 1, G_MAXINT32);
}

void pf_caliper_interpret_run(PfCallRun *run)
{
    for (guint i = 0; i < run->metadata->len; i++) {
        PfMetadata *item = &g_array_index(run->metadata, PfMetadata, i);

        item->role = role_of(item->name);
        item->is_date |= g_strv_contains(PF_WORDS("launchdate", "launchday"), item->name);
    }
    run->launched_s = first_number(run, PF_WORDS("launchdate", "starttime.sec"));
    run->elapsed_s = first_number(run, ELAPSED_NAMES);
    run->commit = first_text(run, COMMIT_NAMES);
    run->summarised_ranks = summarised_ranks(run);
}
