#include "history/views.h"

#include "base/parallel.h"
#include "stats/shared_noise.h"

#include <math.h>

/* A false step would fail the job, so even a report with one series asks for this much more
 * evidence than `history steps` does. */
#define NIGHTLY_STRICTNESS 2.5
/* Choosing and scaling the peers fits away about this many runs' worth of a series' own noise. */
#define RUNS_FITTED 5
/* A peer is left out on slight evidence of a fall of this size: that costs little. */
#define FALL_STRICTNESS (-0.5)
#define LEAST_FALL 0.03
/* Falls are together within so many runs, and matter if this share of the peers has one. */
#define TOGETHER_RUNS 3
#define MANY_PEERS 0.15
#define MOST_EXCLUDING_ROUNDS 5
/* The peers never explain all: this share of a series' noise is within their error. */
#define UNEXPLAINED_SHARE 0.3
#define TRENDS_A_TASK 16

/* What the series of a source say about each other. */
typedef struct {
    const GPtrArray *trends;
    const PfTrendRules *rules;
    size_t first, runs; /* the part of the window that is judged */
    double measured_correlation, calmed_correlation;
    GPtrArray *sample;                      /* PfTrend: the peers */
    PfTrendView views[PF_MOST_PEERS];       /* theirs, as measured */
    const double *residuals[PF_MOST_PEERS]; /* theirs, for each judged run */
    PfPeers *peers;
    void (*use)(PfTrend *trend, const PfTrendViews *views, gpointer data);
    gpointer data;
} Company;

#define new_values(arena, Type, count) ((Type *)pf_arena_own(arena, g_new(Type, count), g_free))

const PfPastRun *pf_view_run(const PfTrendView *self, size_t index)
{
    return &self->trend->runs[self->places[index]];
}

gboolean pf_view_counts(const PfTrendView *self, double before, double after)
{
    return fabs(after - before) >= self->least_change &&
           pf_change_counts(pf_from_run_scale(&self->scale, before),
                            pf_from_run_scale(&self->scale, after), self->scale.origin,
                            self->rules->threshold);
}

static PfTrendView gather_values(const Company *company, const PfTrend *trend, PfArena *arena)
{
    double *values = new_values(arena, double, company->runs);
    size_t *places = new_values(arena, size_t, company->runs);
    size_t count = 0;

    for (size_t place = company->first; place < trend->run_count; place++) {
        if (isfinite(trend->values[place])) {
            places[count] = place;
            values[count++] = trend->values[place];
        }
    }

    PfTrendView view = {
        .trend = trend,
        .rules = company->rules,
        .scale = pf_rescale_runs(values, count, trend->series->origin,
                                 trend->series->lower_is_worse ? -1 : 1),
        .track = {.values = values, .count = count, .noise_widening = 1},
        .places = places,
    };
    if (count > 0)
        view.track.repeat_error =
            trend->repeat_error / pf_run_scale_slope(&view.scale, trend->values[places[count / 2]]);
    return view;
}

/* The last run has no say, so that it cannot hide itself. */
static double own_correlation(const PfTrendView *view)
{
    return pf_run_correlation(view->track.values, view->track.count - 1);
}

static void find_levels(PfTrendView *view, double pooled_correlation, PfArena *arena)
{
    PfTrack *track = &view->track;
    if (track->count < PF_LEAST_RUNS)
        return;
    track->correlation =
        pf_choose_correlation(pooled_correlation, own_correlation(view), track->count);
    view->residuals = new_values(arena, double, track->count);

    /* A run that is judged at once is no part of any level. */
    PfTrack settled = *track;
    settled.count -= view->rules->is_at_once;

    GArray *levels = pf_find_steps(&settled, NIGHTLY_STRICTNESS + log(view->rules->series_count),
                                   view->residuals);
    view->levels = pf_arena_own(arena, levels, (GDestroyNotify)g_array_unref);
    view->residuals[track->count - 1] =
        track->values[track->count - 1] - g_array_index(levels, PfLevel, levels->len - 1).value;
}

/* Returns: the residuals of @view for each judged run. */
static const double *spread_residuals(const Company *company, const PfTrendView *view,
                                      PfArena *arena)
{
    double *residuals = new_values(arena, double, company->runs);

    for (size_t i = 0; i < company->runs; i++)
        residuals[i] = NAN;
    for (size_t i = 0; i < view->track.count; i++)
        residuals[view->places[i] - company->first] = view->residuals[i];
    return residuals;
}

/* Returns: a view without levels; one without values too if no shared noise is worth taking out. */
static PfTrendView calm_values(const Company *company, const PfTrendView *measured, PfArena *arena)
{
    size_t count = measured->track.count;
    double *values = new_values(arena, double, company->runs);
    guint peer = 0;

    if (measured->levels == NULL || count <= 2 * RUNS_FITTED)
        return (PfTrendView){0};

    const double *residuals = g_ptr_array_find(company->sample, measured->trend, &peer)
                                  ? company->residuals[peer]
                                  : spread_residuals(company, measured, arena);
    if (!pf_shared_noise(company->peers, residuals, values))
        return (PfTrendView){0};
    for (size_t i = 0; i < count; i++)
        values[i] = measured->track.values[i] - values[measured->places[i] - company->first];

    PfTrendView view = *measured;
    double fitted = MIN(count, PF_REACH);
    view.levels = NULL;
    view.least_change =
        UNEXPLAINED_SHARE * pf_change_deviation(measured->track.values, count - 1, 1);
    view.track.values = values;
    view.track.noise_widening = sqrt(fitted / (fitted - RUNS_FITTED));
    /* A series has not got worse merely because others got better. */
    view.track.witness = measured->track.values;
    return view;
}

static gboolean is_fit_peer(const Company *company, const PfTrend *trend)
{
    size_t count = 0;

    for (size_t place = company->first; place < trend->run_count; place++)
        count += isfinite(trend->values[place]) != 0;
    return count >= PF_LEAST_RUNS && 2 * count > company->runs &&
           isfinite(trend->values[trend->run_count - 1]);
}

/* Takes series evenly from the list, in which like ones stand together. */
static void choose_peers(Company *company)
{
    g_autoptr(GPtrArray) fit = g_ptr_array_new();

    for (guint i = 0; i < company->trends->len; i++) {
        if (is_fit_peer(company, company->trends->pdata[i]))
            g_ptr_array_add(fit, company->trends->pdata[i]);
    }

    size_t count = MIN(fit->len, PF_MOST_PEERS);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(company->sample, fit->pdata[i * fit->len / count]);
}

/* Sets @falls, for each judged run, if the peer fell near it. */
static void find_falls(const Company *company, const PfTrendView *measured,
                       const PfTrendView *calmed, gboolean *falls)
{
    PfTrack track = calmed->track.count > 0 ? calmed->track : measured->track;
    g_autofree double *residuals = g_new(double, track.count);

    track.witness = NULL;
    track.correlation = company->calmed_correlation;

    g_autoptr(GArray) levels = pf_find_steps(&track, FALL_STRICTNESS, residuals);
    for (guint i = 1; i < levels->len; i++) {
        const PfLevel *level = &g_array_index(levels, PfLevel, i);
        size_t start = measured->places[level->start] - company->first;

        for (size_t run = start - MIN(start, TOGETHER_RUNS);
             run <= start + TOGETHER_RUNS && run < company->runs; run++)
            falls[run] |= level->value < level[-1].value - LEAST_FALL;
    }
}

/* Calms the peers that are not yet @excluded, and adds to their @falls. */
static void calm_peers(Company *company, const gboolean *excluded, gboolean *falls)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    guint count = company->sample->len;
    PfTrendView calmed[PF_MOST_PEERS] = {0};
    double correlations[PF_MOST_PEERS];
    gboolean is_any_calmed = FALSE;

    for (guint i = 0; i < count; i++) {
        if (!excluded[i])
            calmed[i] = calm_values(company, &company->views[i], arena);
        correlations[i] = calmed[i].track.count > 0 ? own_correlation(&calmed[i]) : NAN;
        is_any_calmed |= calmed[i].track.count > 0;
    }
    company->calmed_correlation = pf_pool_correlations(correlations, count, company->runs);
    for (guint i = 0; is_any_calmed && i < count; i++) {
        if (!excluded[i])
            find_falls(company, &company->views[i], &calmed[i], falls + i * company->runs);
    }
}

/* Returns: whether that excluded any more peers. */
static gboolean exclude_fallen_at(const Company *company, size_t run, const gboolean *falls,
                                  gboolean *excluded)
{
    guint count = company->sample->len;
    gboolean has_news = FALSE;
    guint fallen = 0;

    for (guint i = 0; i < count; i++)
        fallen += falls[i * company->runs + run];
    for (guint i = 0; fallen >= MANY_PEERS * count && i < count; i++) {
        if (falls[i * company->runs + run] && !excluded[i]) {
            pf_peers_exclude(company->peers, i);
            has_news = excluded[i] = TRUE;
        }
    }
    return has_news;
}

/* Many peers that got better together would make the others look worse. Each that is found makes
 * the rest stand out. */
static void exclude_fallen_peers(Company *company)
{
    g_autofree gboolean *falls = g_new0(gboolean, company->sample->len * company->runs + 1);
    gboolean excluded[PF_MOST_PEERS] = {0};
    gboolean has_news = TRUE;

    for (int round = 0; has_news && round < MOST_EXCLUDING_ROUNDS; round++) {
        calm_peers(company, excluded, falls);
        has_news = FALSE;
        for (size_t run = 0; run < company->runs; run++)
            has_news |= exclude_fallen_at(company, run, falls, excluded);
    }
}

static void study_peers(Company *company, PfArena *arena)
{
    guint count = company->sample->len;
    double correlations[PF_MOST_PEERS];

    for (guint i = 0; i < count; i++) {
        company->views[i] = gather_values(company, company->sample->pdata[i], arena);
        correlations[i] = own_correlation(&company->views[i]);
    }
    company->measured_correlation = pf_pool_correlations(correlations, count, company->runs);
    for (guint i = 0; i < count; i++) {
        find_levels(&company->views[i], company->measured_correlation, arena);
        company->residuals[i] = spread_residuals(company, &company->views[i], arena);
    }
    company->peers =
        pf_arena_own(arena, pf_peers_new(company->residuals, count, company->runs), g_free);
    exclude_fallen_peers(company);
}

static PfTrendView view_as_measured(const Company *company, const PfTrend *trend, PfArena *arena)
{
    guint peer = 0;

    if (g_ptr_array_find(company->sample, trend, &peer))
        return company->views[peer];

    PfTrendView view = gather_values(company, trend, arena);
    find_levels(&view, company->measured_correlation, arena);
    return view;
}

static gboolean view_some(size_t task, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Company *company = data;
    g_autoptr(PfArena) arena = pf_arena_new();

    for (size_t i = task * TRENDS_A_TASK; i < MIN((task + 1) * TRENDS_A_TASK, company->trends->len);
         i++) {
        PfTrend *trend = company->trends->pdata[i];
        if (trend->is_only_peer)
            continue;

        PfTrendViews views = {.measured = view_as_measured(company, trend, arena)};

        views.calmed = calm_values(company, &views.measured, arena);
        find_levels(&views.calmed, company->calmed_correlation, arena);
        company->use(trend, &views, company->data);
    }
    return TRUE;
}

void pf_view_trends(const GPtrArray *trends, const PfTrendRules *rules,
                    void (*use)(PfTrend *trend, const PfTrendViews *views, gpointer data),
                    gpointer data)
{
    if (trends->len == 0)
        return;

    g_autoptr(PfArena) arena = pf_arena_new();
    const PfTrend *any = trends->pdata[0];
    Company company = {
        .trends = trends,
        .rules = rules,
        .first = any->first_judged,
        .runs = any->run_count - any->first_judged,
        .sample = pf_arena_list(arena),
        .use = use,
        .data = data,
    };

    choose_peers(&company);
    study_peers(&company, arena);
    pf_parallel_for((trends->len + TRENDS_A_TASK - 1) / TRENDS_A_TASK, view_some, &company, NULL);
}
