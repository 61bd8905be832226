/* The frames that the locations of a pprof profile stand for. */
#pragma once

#include "kinds/calltree/builder.h"

#include <pprof.pb-c.h>

typedef struct PfPprofFrames PfPprofFrames;

/* Returns: (nullable): the text at @index, or NULL with @error set if there is none. */
const char *pf_pprof_text(const Pprof__Profile *profile, guint64 index, GError **error);

/* Both arguments must outlive it. Returns: (transfer full) (nullable): NULL with @error set if
 * @profile refers to what it does not have. */
PfPprofFrames *pf_pprof_frames_new(const Pprof__Profile *profile, PfCallBuilder *builder,
                                   GError **error);
void pf_pprof_frames_free(PfPprofFrames *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfPprofFrames, pf_pprof_frames_free)

/* Finds the @path of @sample's stack. It fails on an unknown location, and past a limit. */
gboolean pf_pprof_frames_path(PfPprofFrames *self, const Pprof__Sample *sample, guint *path,
                              GError **error);
