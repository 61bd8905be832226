/* A path's trips, run by run and file by file, while they are being analysed. */
#pragma once

#include "kinds/latency/analysis/profile.h"

typedef struct {
    double latency_ns;
    const PfTrip *trip;
    const PfStretch *stretch;
} PfLatencySample;

/* The trips of one file are those from @first to before @end; trimming leaves the samples. */
typedef struct {
    guint file, run;
    size_t first, end;
    size_t first_sample, sample_count;
} PfFileSpan;

/* The files of one run, which were written at the same time. */
typedef struct {
    const PfFileSpan *spans;
    size_t span_count;
    size_t sample_count;
    double tail_from_ns; /* known once it is pooled */
} PfRunSpan;

typedef struct {
    const GArray *stretches; /* PfStretch */
    PfLatencySample *all;    /* trimmed ones too */
    GArray *spans;           /* PfFileSpan of each file that has samples */
    GArray *runs;            /* PfRunSpan of each run that has samples */
    size_t count;            /* of samples */
    size_t longest_file, clock_steps;
} PfSamples;

/* Leaves out the trips in which the clock ran backwards. @subject must outlive @self. */
void pf_samples_init(PfSamples *self, PfSubjectLog *subject, const PfLatencyProfile *profile);
void pf_samples_clear(PfSamples *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfSamples, pf_samples_clear)
