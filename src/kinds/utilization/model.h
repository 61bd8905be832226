/* The GPU utilisation that Holoscan's benchmark runners sample: lists of percentages. */
#pragma once

#include "report/source.h"

#define PF_GPU_FILE_PATTERN "gpu_utilization*.csv"

typedef struct {
    GPtrArray *files; /* for each of the source's files, a GArray of double */
    size_t count;
    double mean, min, max, median; /* NaN without a value */
} PfGpuUse;

/* Makes a PfGpuUse the source's model. */
gboolean pf_gpu_read(PfSource *source, GError **error);
gboolean pf_gpu_measure(PfSource *source, GError **error);
gboolean pf_gpu_recognise(const PfFile *file, const GString *head);
