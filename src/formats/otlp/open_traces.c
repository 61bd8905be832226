#include "formats/otlp/open_traces.h"

#include "base/error.h"
#include "base/names.h"
#include "base/partition.h"

/* A trace is quiet if this many spans of others have come since its last. */
#define QUIET_SPANS 100000

typedef struct {
    guint64 id; /* first, since it is the key */
    char *text;
    GArray *spans;    /* PfOtlpSpan */
    size_t last_seen; /* the number of its latest span among all */
    gboolean has_root;
} Trace;

struct PfOpenTraces {
    PfLatencyLog *log;
    guint file_count;
    PfNames *names;     /* the source's arena owns them */
    GHashTable *by_id;  /* Trace */
    GPtrArray *traces;  /* Trace, in order of arrival */
    GHashTable *closed; /* (nullable): the ids of those that were closed early, as pointers */
    PfPartition *runs;
    PfTraceResolver resolver;
    size_t span_count, last_sweep;
    gboolean closed_too_early;
};

static void free_trace(gpointer pointer)
{
    Trace *trace = pointer;

    g_array_unref(trace->spans);
    g_free(trace->text);
    g_free(trace);
}

PfOpenTraces *pf_open_traces_new(PfSource *source, PfLatencyLog *log, gboolean closes_early)
{
    PfOpenTraces *self = g_new(PfOpenTraces, 1);

    *self = (PfOpenTraces){
        .log = log,
        .file_count = source->files->len,
        .names = pf_arena_own(source->arena, pf_names_new(), (GDestroyNotify)pf_names_free),
        .by_id = g_hash_table_new_full(g_int64_hash, g_int64_equal, free_trace, NULL),
        .traces = g_ptr_array_new(),
        .closed = closes_early ? g_hash_table_new(NULL, NULL) : NULL,
        .runs = pf_partition_new(source->files->len),
        .resolver = {.batch = pf_request_batch_new(), .critical_path = pf_critical_path_new()},
    };
    return self;
}

void pf_open_traces_free(PfOpenTraces *self)
{
    g_hash_table_unref(self->by_id);
    g_ptr_array_unref(self->traces);
    g_clear_pointer(&self->closed, g_hash_table_unref);
    pf_partition_free(self->runs);
    pf_request_batch_free(self->resolver.batch);
    pf_critical_path_free(self->resolver.critical_path);
    g_free(self);
}

static guint run_of(const PfOpenTraces *self, const PfOtlpSpan *span)
{
    return self->log->run_of_file[span->file];
}

static int compare_runs(gconstpointer a, gconstpointer b, gpointer self)
{
    return (int)run_of(self, a) - (int)run_of(self, b);
}

/* Returns: whether several runs each have a root with this trace id, as when a load is replayed
 * or seeded. Each run then has a trace of its own. */
static gboolean recurs_in_several_runs(const PfOpenTraces *self, const Trace *trace)
{
    const PfOtlpSpan *spans = (const PfOtlpSpan *)trace->spans->data;
    const PfOtlpSpan *first_top = NULL;

    for (const PfOtlpSpan *span = spans; span < spans + trace->spans->len; span++) {
        if (trace->has_root ? span->parent != 0 : span->id != spans->id)
            continue;
        if (first_top != NULL && run_of(self, span) != run_of(self, first_top))
            return TRUE;
        first_top = span;
    }
    return FALSE;
}

static gboolean close_trace(PfOpenTraces *self, Trace *trace, GError **error)
{
    PfOtlpSpan *spans = (PfOtlpSpan *)trace->spans->data;
    guint count = trace->spans->len;

    if (!recurs_in_several_runs(self, trace)) {
        for (guint i = 1; i < count; i++)
            pf_partition_join(self->runs, run_of(self, spans), run_of(self, &spans[i]));
        return pf_resolve_trace(&self->resolver, trace->text, spans, count, error);
    }

    g_array_sort_with_data(trace->spans, compare_runs, self);
    for (guint first = 0, end = 0; first < count; first = end) {
        while (end < count && run_of(self, &spans[end]) == run_of(self, &spans[first]))
            end++;
        if (!pf_resolve_trace(&self->resolver, trace->text, spans + first, end - first, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean close_quiet_traces(PfOpenTraces *self, GError **error)
{
    guint kept = 0;

    self->last_sweep = self->span_count;
    for (guint i = 0; i < self->traces->len; i++) {
        Trace *trace = self->traces->pdata[i];

        if (!trace->has_root || self->span_count - trace->last_seen < QUIET_SPANS) {
            self->traces->pdata[kept++] = trace;
            continue;
        }
        if (!close_trace(self, trace, error))
            return FALSE;
        g_hash_table_add(self->closed, GSIZE_TO_POINTER(trace->id));
        g_hash_table_remove(self->by_id, trace);
    }
    g_ptr_array_set_size(self->traces, (gint)kept);
    return TRUE;
}

/* Returns: (nullable): NULL if the trace has been closed. */
static Trace *find_trace(PfOpenTraces *self, const PfOtlpSpan *span)
{
    Trace *trace = g_hash_table_lookup(self->by_id, &span->trace);

    if (trace != NULL || (self->closed != NULL &&
                          g_hash_table_contains(self->closed, GSIZE_TO_POINTER(span->trace))))
        return trace;
    trace = g_new(Trace, 1);
    *trace = (Trace){
        .id = span->trace,
        .text = g_strdup(span->trace_text),
        .spans = g_array_new(FALSE, FALSE, sizeof(PfOtlpSpan)),
    };
    g_hash_table_add(self->by_id, trace);
    g_ptr_array_add(self->traces, trace);
    return trace;
}

static const char *intern(PfOpenTraces *self, const char *name)
{
    return pf_names_get(self->names, pf_names_add(self->names, name));
}

static gboolean add_span(PfOpenTraces *self, PfOtlpSpan span, GError **error)
{
    Trace *trace = find_trace(self, &span);
    gboolean has_own_subject = span.subject != span.name;

    self->closed_too_early = trace == NULL;
    if (trace == NULL)
        return pf_fail(error, "a span came after its trace was closed");
    span.name = intern(self, span.name);
    span.subject = has_own_subject ? intern(self, span.subject) : span.name;
    span.trace_text = NULL;
    g_array_append_val(trace->spans, span);
    trace->last_seen = ++self->span_count;
    trace->has_root |= span.parent == 0;
    self->resolver.counts.has_roots |= span.parent == 0;
    return pf_names_count(self->names) <= PF_SPAN_NAME_LIMIT ||
           pf_fail(error, "the spans have more distinct names than the limit of %d",
                   PF_SPAN_NAME_LIMIT);
}

gboolean pf_open_traces_add(PfOpenTraces *self, const PfSpanList *list, guint file,
                            size_t lines_before, GError **error)
{
    for (guint i = 0; i < list->spans->len; i++) {
        PfOtlpSpan span = g_array_index(list->spans, PfOtlpSpan, i);

        span.file = file;
        span.line += lines_before;
        if (!add_span(self, span, error))
            return FALSE;
    }
    return self->closed == NULL || self->span_count - self->last_sweep < QUIET_SPANS / 4 ||
           close_quiet_traces(self, error);
}

gboolean pf_open_traces_closed_too_early(const PfOpenTraces *self)
{
    return self->closed_too_early;
}

gboolean pf_open_traces_finish(PfOpenTraces *self, PfTraceCounts *counts, GError **error)
{
    for (guint i = 0; i < self->traces->len; i++) {
        if (!close_trace(self, self->traces->pdata[i], error))
            return FALSE;
    }
    for (guint file = 0; file < self->file_count; file++)
        self->log->run_of_file[file] = pf_partition_find(self->runs, self->log->run_of_file[file]);
    pf_latency_log_add_batch(self->log, self->resolver.batch);
    *counts = self->resolver.counts;
    return TRUE;
}
