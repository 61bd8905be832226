/* Files of one record a line: Coz, JCoz, and the text that rocprof-sys writes beside its JSON. */
#pragma once

#include "report/source.h"

typedef enum {
    PF_WRITER_COZ,
    PF_WRITER_ROCPROF,
} PfCausalWriter;

gboolean pf_causal_lines_recognise(const GString *head);

/* Adds the runs in the PfFiles of @files to the source's PfCausalProfile. */
gboolean pf_causal_read_lines(PfSource *source, const GPtrArray *files, PfCausalWriter writer,
                              GError **error);
