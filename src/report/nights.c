#include "report/nights.h"

#include "base/values.h"
#include "base/words.h"
#include "stats/moments.h"

#include <math.h>
#include <string.h>

#define HOUR_S 3600.0

/* A night's repeats follow each other within the first, and all lie within the second. */
#define LONGEST_PAUSE_S (10 * HOUR_S)
#define LONGEST_NIGHT_S (20 * HOUR_S)

/* From the start of the report's date: that day, in any time zone, and the next. */
#define CREDIBLE_LEAD_S (60 * HOUR_S)

static PfDatedRun *run_at(const GArray *runs, guint index)
{
    return &g_array_index(runs, PfDatedRun, index);
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strverscmp(((const PfDatedRun *)a)->id, ((const PfDatedRun *)b)->id);
}

static int compare_launches(gconstpointer a, gconstpointer b)
{
    return pf_order(((const PfDatedRun *)a)->launched_s, ((const PfDatedRun *)b)->launched_s);
}

/* If every date is ahead, it is the report's date that is behind, and their order holds. */
static void forget_future_dates(const PfSource *source, const GArray *runs)
{
    g_autoptr(GDateTime) midnight = pf_date_time(source->settings->date);
    double latest_s = (double)g_date_time_to_unix(midnight) + CREDIBLE_LEAD_S;
    gboolean has_past = FALSE;

    for (guint i = 0; i < runs->len; i++)
        has_past |= run_at(runs, i)->launched_s <= latest_s;
    for (guint i = 0; has_past && i < runs->len; i++) {
        if (run_at(runs, i)->launched_s > latest_s)
            run_at(runs, i)->launched_s = NAN;
    }
}

/* @runs are in the order of their names. Each undated one takes the date of the one before it, or
 * of the first that has one. Returns: whether any has a date. */
static gboolean borrow_dates(PfSource *source, const GArray *runs)
{
    const char *undated = NULL;
    size_t count = 0;
    double launched_s = NAN;

    for (guint i = 0; i < runs->len && isnan(launched_s); i++)
        launched_s = run_at(runs, i)->launched_s;
    if (isnan(launched_s))
        return FALSE;
    for (guint i = 0; i < runs->len; i++) {
        PfDatedRun *run = run_at(runs, i);

        if (isnan(run->launched_s)) {
            run->launched_s = launched_s;
            undated = run->id;
            count++;
        }
        launched_s = run->launched_s;
    }
    if (count > 0)
        pf_source_warn(source,
                       "%zu run%s, such as %s, had no launch date or one in the future, and "
                       "went by name",
                       count, pf_plural(count), undated);
    return TRUE;
}

static gboolean has_commit(const PfDatedRun *run)
{
    return run->commit != NULL && run->commit[0] != '\0';
}

static gboolean was_recorded(const PfDatedRun *run)
{
    return run->file != NULL && run->file->was_recorded;
}

/* @run comes just before @next, and @last is the newest of @next's night. */
static gboolean is_repeat(const PfSource *source, const PfDatedRun *run, const PfDatedRun *next,
                          const PfDatedRun *last)
{
    if (has_commit(run) && has_commit(next) && strcmp(run->commit, next->commit) != 0)
        return FALSE;
    if (source->is_only_baseline)
        return TRUE;
    if (was_recorded(run) != was_recorded(next))
        return FALSE;
    if (isnan(run->launched_s))
        return has_commit(run) || !pf_source_compares_earlier_runs(source);
    return next->launched_s - run->launched_s <= LONGEST_PAUSE_S &&
           last->launched_s - run->launched_s <= LONGEST_NIGHT_S;
}

static void number_nights(const PfSource *source, const GArray *runs)
{
    PfDatedRun *last = run_at(runs, runs->len - 1);

    last->night = 0;
    for (guint i = runs->len - 1; i > 0; i--) {
        PfDatedRun *run = run_at(runs, i - 1);

        run->night = last->night;
        if (!is_repeat(source, run, run_at(runs, i), last)) {
            run->night++;
            last = run;
        }
    }

    /* The job says that some runs are earlier ones, and no commit says that they are repeats. */
    if (pf_source_compares_earlier_runs(source) && last->night == 0 && !has_commit(last)) {
        for (guint i = 0; i < runs->len; i++)
            run_at(runs, i)->night = runs->len - 1 - i;
    }
}

static int compare_recorded_first(gconstpointer a, gconstpointer b)
{
    return was_recorded(b) - was_recorded(a);
}

static void label_nights(PfSource *source, const GArray *runs)
{
    source->nights = pf_arena_array(source->arena, sizeof(PfNightLabel));
    for (guint i = runs->len; i > 0; i--) {
        const PfDatedRun *run = run_at(runs, i - 1);
        if (run->night < source->nights->len)
            continue;

        g_autoptr(GDateTime) launch = fabs(run->launched_s) < G_MAXUINT32
                                          ? g_date_time_new_from_unix_utc((gint64)run->launched_s)
                                          : NULL;
        PfNightLabel label = {.commit = has_commit(run) ? run->commit : NULL};
        if (launch != NULL)
            label.date =
                pf_arena_own(source->arena, g_date_time_format(launch, "%Y-%m-%d"), g_free);
        g_array_append_val(source->nights, label);
    }
}

PfNightLabel pf_source_night(const PfSource *source, guint age)
{
    if (source->nights == NULL || age >= source->nights->len)
        return (PfNightLabel){NULL};
    return g_array_index(source->nights, PfNightLabel, age);
}

void pf_sort_into_nights(PfSource *source, GArray *runs)
{
    if (runs->len == 0)
        return;
    g_array_sort(runs, compare_names);
    forget_future_dates(source, runs);
    g_array_sort(runs, borrow_dates(source, runs) ? compare_launches : compare_recorded_first);
    number_nights(source, runs);
    label_nights(source, runs);
}

static guint count_nights_of_writing(const GPtrArray *files)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    guint nights = 0;

    for (guint i = 0; i < files->len; i++) {
        const PfFile *file = files->pdata[i];
        double modified_s = pf_file_modified_s(file);

        if (file->origin != PF_FOUND_BY_NAME)
            g_array_append_val(times, modified_s);
    }
    g_array_sort(times, pf_compare_doubles);

    const double *sorted = (const double *)times->data;
    for (guint i = 0; i < times->len; i++)
        nights += i == 0 || sorted[i] - sorted[i - 1] > LONGEST_PAUSE_S;
    return nights;
}

void pf_tell_of_piled_files(PfSource *source)
{
    if (source->failure != NULL || source->is_only_baseline || source->earlier_nights > 0 ||
        pf_settings_has(source->settings, "latest"))
        return;

    guint nights = count_nights_of_writing(source->files);
    if (nights > 1)
        pf_source_unjudged(source,
                           "its files were written on %u different days but all count as tonight's "
                           "runs, which hides a change; narrow \"path\", or give \"latest\"",
                           nights);
}
