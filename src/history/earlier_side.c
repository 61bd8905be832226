/* Once a series has a week of good nights, they show how the machine behaves, and its levels are
 * found as in a history. */
#include "history/earlier_side.h"

#include "history/earlier_trends.h"
#include "history/good_nights.h"
#include "report/kind.h"
#include "report/nights.h"
#include "verdict/lost_regions.h"
#include "verdict/shortfall.h"

#include <math.h>
#include <string.h>

/* From so many nights on, they are compared rather than their runs, which share a night's noise. */
#define LEAST_NIGHTS_AS_REPLICATES 3

/* After so many good nights, a series is not taken to be much spikier than it has been itself. */
#define NIGHTS_TO_SEEM_STEADY 5
#define TIMES_OWN_SPIKE 4

/* A series is missed if it was there on so many nights or on half of all, and hardly ever absent
 * in between. */
#define ESTABLISHED_NIGHTS 3
#define ESTABLISHED_DENSITY 0.75

typedef struct {
    PfSource *source;
    PfArena *arena;
    double threshold;
    guint oldest;
    gboolean *is_short;          /* for each age: that night lacked a region which has come back */
    GHashTable *wholes_by_range; /* "NEWEST OLDEST" -> pf_whole_breakdowns */
    PfEarlierTrends trends;
} Search;

/* Marks the long gaps of an established region, up to tonight if it @is_there_tonight. */
static void mark_short_nights(const Search *search, const PfWatched *region,
                              gboolean is_there_tonight)
{
    g_autoptr(GArray) nights = pf_list_earlier_nights(region);
    guint in_a_row = 1;

    if (is_there_tonight)
        g_array_append_vals(nights, &(PfEarlierNight){.age = 0}, 1);
    for (guint i = 1; i < nights->len; i++) {
        guint newer = pf_night_at(nights, i)->age;
        guint gap = pf_night_at(nights, i - 1)->age - newer - 1;
        gboolean is_outage = in_a_row >= ESTABLISHED_NIGHTS && gap > ESTABLISHED_NIGHTS;

        for (guint age = newer + 1; is_outage && age <= newer + gap; age++)
            search->is_short[age] = TRUE;
        in_a_row = gap == 0 ? in_a_row + 1 : 1;
    }
}

/* However many they were, nights that left out a region are no level to hold once it is back. */
static void find_short_nights(const Search *search, const GPtrArray *earlier)
{
    g_autoptr(GHashTable) tonight = pf_watched_index(search->source->watched);

    for (guint i = 0; i < earlier->len; i++) {
        const PfWatched *series = earlier->pdata[i];

        if (series->must_persist && series->may_be_renamed)
            mark_short_nights(search, series, g_hash_table_contains(tonight, series));
    }
}

/* A region that only those nights had keeps them. */
static void drop_short_nights(const Search *search, GArray *nights)
{
    guint kept = 0;

    for (guint i = 0; i < nights->len; i++) {
        if (!search->is_short[pf_night_at(nights, i)->age])
            g_array_index(nights, PfEarlierNight, kept++) = *pf_night_at(nights, i);
    }
    if (kept > 0)
        g_array_set_size(nights, kept);
}

static gboolean is_established(const Search *search, const GArray *nights)
{
    guint span = 0;

    for (guint age = pf_night_at(nights, nights->len - 1)->age; age <= pf_night_at(nights, 0)->age;
         age++)
        span += !search->is_short[age];
    return nights->len >= ESTABLISHED_DENSITY * span &&
           (nights->len >= ESTABLISHED_NIGHTS || 2 * nights->len >= search->oldest);
}

/* The breakdown comes from the level's first nights in a row. */
static const PfWatched *find_whole(const Search *search, const PfWatched *series,
                                   const GArray *good)
{
    guint last = 0;

    if (series->breakdown == NULL)
        return NULL;
    while (last + 1 < good->len &&
           pf_night_at(good, last + 1)->age + 1 == pf_night_at(good, last)->age)
        last++;

    guint newest = pf_night_at(good, last)->age;
    guint oldest = pf_night_at(good, 0)->age;
    g_autofree char *range = g_strdup_printf("%u %u", newest, oldest);
    GHashTable *wholes = g_hash_table_lookup(search->wholes_by_range, range);
    if (wholes == NULL) {
        GPtrArray *list = pf_arena_list(search->arena);

        search->source->format->kind->watch_nights(search->source, newest, oldest, list);
        wholes = pf_whole_breakdowns(list);
        g_hash_table_insert(search->wholes_by_range, g_steal_pointer(&range), wholes);
    }
    return g_hash_table_lookup(wholes, series->breakdown);
}

static gboolean lacks_regions(const Search *search, const PfWatched *whole, const PfWatched *before)
{
    return pf_find_lost_regions(search->source, whole, before->parts, before->part_count, NULL)
               .percent > 0;
}

/* The last better level of the run may owe that to lost regions. If they are back tonight, its
 * nights were short. Returns: (nullable): the run before that level, if they are still lost. */
static const PfWatched *check_better_level(const Search *search, const GPtrArray *earlier)
{
    const PfWatched *run = pf_run_of_regions(earlier);
    const PfWatched *tonight = pf_run_of_regions(search->source->watched);
    if (run == NULL || tonight == NULL)
        return NULL;

    g_autoptr(GArray) nights = pf_list_earlier_nights(run);
    guint worse_nights = 0;
    if (nights->len == 0)
        return NULL;
    drop_short_nights(search, nights);

    g_autoptr(GArray) good = pf_find_good_nights(nights, search->threshold, &worse_nights);
    g_autoptr(GArray) older = g_array_new(FALSE, FALSE, sizeof(PfEarlierNight));
    while (pf_night_at(nights, older->len)->age > pf_night_at(good, 0)->age)
        g_array_append_vals(older, pf_night_at(nights, older->len), 1);
    if (older->len == 0)
        return NULL;

    g_autoptr(GArray) former = pf_find_good_nights(older, search->threshold, &worse_nights);
    const PfWatched *before = find_whole(search, run, former);
    const PfWatched *after = find_whole(search, run, good);
    if (before == NULL || after == NULL || !lacks_regions(search, after, before))
        return NULL;
    if (lacks_regions(search, tonight, before))
        return before;

    double halfway = (pf_level_of_nights(former) + pf_level_of_nights(good)) / 2;
    for (guint i = older->len; i < nights->len; i++)
        search->is_short[pf_night_at(nights, i)->age] = pf_night_at(nights, i)->badness < halfway;
    return NULL;
}

static void keep_good_replicates(PfWatched *series, const GArray *good, gboolean is_by_night,
                                 PfArena *arena)
{
    const GArray *all = series->replicates;

    series->replicates = pf_arena_array(arena, sizeof(PfReplicate));
    for (guint i = 0; i < good->len; i++) {
        const PfEarlierNight *night = pf_night_at(good, i);

        if (is_by_night)
            pf_watched_add_replicate(series, night->value, NULL, 0);
        for (guint run = 0; !is_by_night && run < all->len; run++) {
            if (g_array_index(all, PfReplicate, run).night == night->age)
                g_array_append_val(series->replicates, g_array_index(all, PfReplicate, run));
        }
    }
    series->shares_process &= !is_by_night;
}

/* One series of the earlier nights, on its way to becoming a counterpart. */
typedef struct {
    PfWatched *series;
    GArray *nights, *good; /* PfEarlierNight */
    guint worse_nights;
    PfTrend *trend; /* (nullable) */
} Course;

static void clear_course(gpointer data)
{
    g_array_unref(((Course *)data)->nights);
    g_array_unref(((Course *)data)->good);
}

/* @tonight (nullable) is the same series. */
static void add_course(const Search *search, PfWatched *series, const PfWatched *tonight,
                       GArray *courses)
{
    if (series->replicates->len == 0)
        return;

    Course course = {.series = series, .nights = pf_list_earlier_nights(series)};
    drop_short_nights(search, course.nights);
    course.good = pf_watched_counts_runs(series)
                      ? pf_find_usual_nights(course.nights)
                      : pf_find_good_nights(course.nights, search->threshold, &course.worse_nights);
    if (tonight != NULL && !tonight->counts_work && isfinite(tonight->value) &&
        pf_source_watches(search->source, tonight) && course.good->len >= PF_LASTING_NIGHTS) {
        course.trend = pf_add_earlier_trend(&search->trends, tonight);
        for (guint i = 0; i < course.nights->len; i++) {
            const PfEarlierNight *night = pf_night_at(course.nights, i);

            course.trend->values[pf_mirror_night(&search->trends, night->age)] = night->value;
        }
    }
    g_array_append_val(courses, course);
}

/* Takes the good nights from the end of the level that the trend is held to. */
static void follow_trend(const Search *search, Course *course)
{
    const PfLevel *level = &course->trend->change.before;
    g_autoptr(GArray) good = g_array_new(FALSE, FALSE, sizeof(PfEarlierNight));

    for (guint i = 0; i < course->nights->len; i++) {
        size_t place = pf_mirror_night(&search->trends, pf_night_at(course->nights, i)->age);

        if (place >= level->start && place < level->end)
            g_array_append_vals(good, pf_night_at(course->nights, i), 1);
    }
    if (good->len < LEAST_NIGHTS_AS_REPLICATES)
        return;

    guint count = MIN(good->len, PF_MOST_REFERENCE_NIGHTS);
    g_array_set_size(course->good, 0);
    g_array_append_vals(course->good, pf_night_at(good, good->len - count), count);
}

static double largest_spike_of_all(const Search *search, const GArray *courses)
{
    double largest = 0;

    for (guint i = 0; i < courses->len; i++) {
        const Course *course = &g_array_index(courses, Course, i);
        const PfWatched *series = course->series;

        if (!series->counts_work && !series->counts_events &&
            pf_source_watches(search->source, series))
            largest = fmax(largest, pf_largest_spike(course->nights, course->worse_nights));
    }
    return largest;
}

static double likely_spike(const Course *course, double largest_of_all)
{
    if (course->good->len < NIGHTS_TO_SEEM_STEADY)
        return largest_of_all;
    return fmin(largest_of_all,
                TIMES_OWN_SPIKE * pf_largest_spike(course->nights, course->worse_nights));
}

static PfCounterpart *make_counterpart(const Search *search, Course *course, double largest_spike)
{
    PfCounterpart *counterpart = pf_arena_new0(search->arena, PfCounterpart);
    PfWatched *series = course->series;
    const GArray *nights = course->nights;

    if (course->trend != NULL) {
        follow_trend(search, course);
        counterpart->of_nights =
            pf_earlier_trend_check(&search->trends, course->trend, search->threshold);
        counterpart->is_sudden = course->trend->is_sudden;
    }
    counterpart->worse_nights = course->worse_nights;
    counterpart->likely_spike = likely_spike(course, largest_spike);
    counterpart->recent_worse = pf_arena_array(search->arena, sizeof(PfReplicate));
    for (guint i = 0; i < nights->len; i++) {
        PfReplicate night = {.value = pf_night_at(nights, i)->value, .variance = NAN};

        if (pf_night_at(nights, i)->age <= MIN(counterpart->worse_nights, PF_LASTING_NIGHTS))
            g_array_append_val(counterpart->recent_worse, night);
    }
    series->must_persist &= is_established(search, nights);
    counterpart->series = series;
    counterpart->whole = find_whole(search, series, course->good);
    counterpart->is_by_night =
        course->good->len >= LEAST_NIGHTS_AS_REPLICATES && !series->counts_work;
    keep_good_replicates(series, course->good, counterpart->is_by_night, search->arena);
    return counterpart;
}

static void add_counterparts(const Search *search, const GPtrArray *earlier,
                             const PfStrictness *strictness, PfOtherSide *side)
{
    g_autoptr(GHashTable) tonight = pf_watched_index(search->source->watched);
    g_autoptr(GArray) courses = g_array_new(FALSE, FALSE, sizeof(Course));

    g_array_set_clear_func(courses, clear_course);
    for (guint i = 0; i < earlier->len; i++)
        add_course(search, earlier->pdata[i], g_hash_table_lookup(tonight, earlier->pdata[i]),
                   courses);
    pf_earlier_trends_judge(&search->trends, strictness);

    double largest_spike = largest_spike_of_all(search, courses);
    for (guint i = 0; i < courses->len; i++)
        g_ptr_array_add(
            side->counterparts,
            make_counterpart(search, &g_array_index(courses, Course, i), largest_spike));
}

static guint oldest_judged_night(const PfSource *source)
{
    const char *since = pf_settings_text(source->settings, "since");
    guint oldest = source->earlier_nights;

    while (since != NULL && oldest > 0 && pf_source_night(source, oldest).date != NULL &&
           strcmp(pf_source_night(source, oldest).date, since) < 0)
        oldest--;
    return oldest;
}

/* A young collection has no earlier night either, but it will have. */
static void say_if_never_earlier(PfSource *source)
{
    const PfSettings *settings = source->settings;
    const char *since = pf_settings_text(settings, "since");
    g_autoptr(GString) paths = g_string_new(NULL);

    pf_settings_append_typed(settings, "path", paths);
    if (since != NULL && strcmp(since, settings->date) > 0)
        pf_source_unjudged(source,
                           "\"since\" is in the future, so no run is an earlier one; correct it");
    else if (source->earlier_nights == 0 &&
             (strstr(paths->str, "${date") != NULL || pf_settings_has(settings, "latest")))
        pf_source_unjudged(
            source, "it reads only tonight's runs, so earlier-runs has none to compare with; "
                    "widen \"path\" or \"latest\", or use \"history\"");
}

PfOtherSide pf_earlier_side(PfSource *source, const PfStrictness *strictness, PfArena *arena)
{
    PfOtherSide side = {.name = "earlier runs", .counterparts = pf_arena_list(arena)};
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    g_autoptr(GHashTable) wholes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    Search search = {.source = source,
                     .arena = arena,
                     .threshold = strictness->threshold,
                     .oldest = oldest_judged_night(source),
                     .wholes_by_range = wholes};

    if (search.oldest == 0) {
        say_if_never_earlier(source);
        return side;
    }
    source->format->kind->watch_nights(source, 1, search.oldest, list);
    pf_watch_runs(arena, list);
    pf_follow_renames_in_earlier_runs(source, list, arena);

    g_autofree gboolean *is_short = g_new0(gboolean, search.oldest + 1);
    search.is_short = is_short;
    find_short_nights(&search, list);
    side.full_run = check_better_level(&search, list);
    search.trends = pf_earlier_trends(source, search.oldest, arena);
    add_counterparts(&search, list, strictness, &side);
    pf_watched_settle(list);
    return side;
}
