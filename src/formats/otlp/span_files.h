/* Reads files of OTLP's JSON: an export on each line, or exports that take many lines. */
#pragma once

#include "formats/otlp/open_traces.h"

gboolean pf_otlp_recognise(const PfFile *file, const GString *head);

/* Gives the spans of all the source's files to @traces. Warns of cut and empty files. */
gboolean pf_read_span_files(PfSource *source, PfOpenTraces *traces, size_t *cut_lines,
                            GError **error);
