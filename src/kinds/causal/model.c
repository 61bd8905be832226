#include "kinds/causal/model.h"

#include "base/error.h"
#include "base/owned.h"

#define UNNAMED "(unknown)"

PfCausalProfile *pf_causal_profile_new(PfArena *arena, const PfProfiler *profiler)
{
    PfCausalProfile *self = pf_arena_new0(arena, PfCausalProfile);

    self->profiler = profiler;
    self->places = pf_arena_names(arena);
    self->points = pf_arena_names(arena);
    self->place_counts = pf_arena_array(arena, sizeof(PfPlace));
    self->experiments = pf_arena_array(arena, sizeof(PfExperiment));
    self->observations = pf_arena_array(arena, sizeof(PfObservation));
    return self;
}

/* In measurements an empty name stands for the whole source, so no place or point may have it. */
guint pf_causal_place(PfCausalProfile *self, const char *name)
{
    guint place = pf_names_add(self->places, name[0] == '\0' ? UNNAMED : name);

    if (place == self->place_counts->len) {
        PfPlace counts = {.is_profiler_code = self->profiler->owns(name)};
        g_array_append_val(self->place_counts, counts);
    }
    return place;
}

guint pf_causal_point(PfCausalProfile *self, const char *name)
{
    return pf_names_add(self->points, name[0] == '\0' ? UNNAMED : name);
}

gboolean pf_causal_check_names(const PfCausalProfile *self, GError **error)
{
    if (MAX(pf_names_count(self->places), pf_names_count(self->points)) <= PF_CAUSAL_NAME_LIMIT)
        return TRUE;
    return pf_fail(error, "more distinct lines, functions or progress points than the limit of %d",
                   PF_CAUSAL_NAME_LIMIT);
}

PfPlace *pf_causal_place_counts(const PfCausalProfile *self, guint place)
{
    return &g_array_index(self->place_counts, PfPlace, place);
}

void pf_causal_begin_run(PfCausalProfile *self)
{
    self->runs++;
    self->duration_ns = 0;
}

void pf_causal_add_runtime(PfCausalProfile *self, gint64 time_ns)
{
    self->runtime_ns += (double)MAX(time_ns, 0);
}

void pf_causal_add_samples(PfCausalProfile *self, guint location, const char *function,
                           double count)
{
    if (pf_causal_place_counts(self, location)->is_profiler_code)
        return;
    pf_causal_place_counts(self, location)->samples += count;
    if (function != NULL)
        pf_causal_place_counts(self, pf_causal_place(self, function))->function_samples += count;
}

void pf_causal_add_experiment(PfCausalProfile *self, guint subject, int level, gint64 duration_ns)
{
    PfPlace *place = pf_causal_place_counts(self, subject);
    PfExperiment experiment = {.subject = subject, .level = level};

    if (duration_ns <= 0 || place->is_profiler_code) {
        self->discarded++;
        self->duration_ns = 0;
        return;
    }
    self->duration_ns = (double)duration_ns;
    place->experiments++;
    g_array_append_val(self->experiments, experiment);
}

static void observe(PfCausalProfile *self, guint point, PfPeriodType type, double weight,
                    gint64 visits)
{
    if (self->duration_ns == 0)
        return;

    const PfExperiment *experiment =
        &g_array_index(self->experiments, PfExperiment, self->experiments->len - 1);
    PfObservation observation = {
        .subject = experiment->subject,
        .point = point,
        .type = type,
        .level = experiment->level,
        .run = self->runs,
        .cost_ns = self->duration_ns * weight,
        .visits = (double)visits,
    };
    g_array_append_val(self->observations, observation);
}

void pf_causal_add_visits(PfCausalProfile *self, guint point, gint64 visits)
{
    observe(self, point, PF_PERIOD_OF_VISITS, 1, visits);
}

void pf_causal_add_arrivals(PfCausalProfile *self, guint point, gint64 arrivals)
{
    observe(self, point, PF_PERIOD_OF_ARRIVALS, 1, arrivals);
}

/* By Little's law, mean latency is the requests in flight over the rate of arrivals. */
void pf_causal_add_latency(PfCausalProfile *self, guint point, gint64 arrivals, gint64 in_flight)
{
    observe(self, point, PF_PERIOD_OF_LATENCY, (double)MAX(in_flight, 0), arrivals);
}

const char *pf_causal_context(const PfCausalProfile *self, const PfObservation *observation,
                              PfArena *arena)
{
    static const char *const suffixes[] = {[PF_PERIOD_OF_VISITS] = "",
                                           [PF_PERIOD_OF_ARRIVALS] = " (arrivals)",
                                           [PF_PERIOD_OF_LATENCY] = " (latency)"};

    return pf_arena_printf(arena, "%s%s", pf_names_get(self->points, observation->point),
                           suffixes[observation->type]);
}
