/* A path's trips, file by file, while they are being analysed. */
#pragma once

#include "kinds/latency/model.h"

/* The trips of one file are those from @first to before @end; trimming leaves the samples. */
typedef struct {
    guint file, run;
    size_t first, end;
    size_t first_sample, sample_count;
    double frames, frame_seconds; /* intervals between frames at the leaf, and their total length */
} PfFileSpan;

typedef struct {
    const GArray *stretches; /* PfStretch */
    const PfTrip **trips;
    GArray *spans; /* PfFileSpan of each file that has samples, in file order */
    size_t count;  /* of samples */
    size_t longest_file;
} PfSamples;

/* @stretches must outlive @self. */
void pf_samples_init(PfSamples *self, const GArray *stretches, const PfLatencyProfile *profile);
void pf_samples_clear(PfSamples *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfSamples, pf_samples_clear)

/* Returns: the stretch that holds the trip at @index. */
const PfStretch *pf_samples_locate(const PfSamples *self, size_t index);
