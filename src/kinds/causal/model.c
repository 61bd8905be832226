#include "kinds/causal/model.h"

#include "base/error.h"

#include <string.h>

#define UNNAMED "(unknown)"

/* Coz 0.2.2 prints garbage for the requests in flight; no true value is this large. */
#define GARBAGE_DIFFERENCE (G_GINT64_CONSTANT(1) << 32)

PfCausalProfile *pf_causal_profile_new(PfArena *arena, PfCausalWriter writer)
{
    PfCausalProfile *self = pf_arena_new0(arena, PfCausalProfile);

    self->writer = writer;
    self->places = pf_arena_own(arena, pf_names_new(), (GDestroyNotify)pf_names_free);
    self->points = pf_arena_own(arena, pf_names_new(), (GDestroyNotify)pf_names_free);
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
        PfPlace counts = {.is_profiler_code = strstr(name, "/coz.h:") != NULL};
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
    self->run_runtime_ns = 0;
    self->has_experiment = FALSE;
    pf_causal_begin_sample_block(self);
}

/* Mid-run values are only the last experiment's length, so a run's runtime is its largest. */
void pf_causal_add_runtime(PfCausalProfile *self, gint64 time_ns)
{
    if (time_ns > self->run_runtime_ns) {
        self->runtime_ns += (double)(time_ns - self->run_runtime_ns);
        self->run_runtime_ns = time_ns;
    }
}

void pf_causal_begin_sample_block(PfCausalProfile *self)
{
    self->block++;
}

void pf_causal_add_samples(PfCausalProfile *self, guint location, gint64 count)
{
    PfPlace *place = pf_causal_place_counts(self, location);

    if (place->is_profiler_code)
        return;
    if (place->run != self->runs)
        place->run_samples = 0;
    if (place->block != self->block)
        place->block_samples = 0;
    place->run = self->runs;
    place->block = self->block;

    place->block_samples += (double)count;
    if (place->block_samples > place->run_samples) {
        place->samples += place->block_samples - place->run_samples;
        place->run_samples = place->block_samples;
    }
}

void pf_causal_add_experiment(PfCausalProfile *self, guint subject, int level, gint64 duration_ns)
{
    PfPlace *place = pf_causal_place_counts(self, subject);
    PfExperiment experiment = {subject, level};

    self->has_experiment = TRUE;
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
    g_assert(self->has_experiment);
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

void pf_causal_add_visits(PfCausalProfile *self, guint point, PfPeriodType type, gint64 visits)
{
    observe(self, point, type, 1, visits);
}

/* By Little's law, mean latency is the requests in flight over the rate of arrivals. */
void pf_causal_add_latency(PfCausalProfile *self, guint point, gint64 arrivals, gint64 in_flight)
{
    if (in_flight >= GARBAGE_DIFFERENCE || in_flight <= -GARBAGE_DIFFERENCE)
        self->garbage_differences++;
    else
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

const char *pf_causal_plain_location(const char *location)
{
    static const char separator[] = " :: ";

    if (location[0] != '0' || location[1] != 'x')
        return location;

    const char *after_address = location + 2 + strspn(location + 2, "0123456789abcdefABCDEF");
    return g_str_has_prefix(after_address, separator) ? after_address + strlen(separator)
                                                      : location;
}
