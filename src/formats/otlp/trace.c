#include "formats/otlp/trace.h"

#include <stdlib.h>

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* A child with its parent's position. */
typedef struct {
    size_t parent;
    const PfTimedSpan *child;
} Link;

static int compare_ids(const void *a, const void *b)
{
    return ORDER(((const PfOtlpSpan *)a)->id, ((const PfOtlpSpan *)b)->id);
}

/* Of two copies that differ, the same one is kept whatever their order. */
static int compare_spans(const void *a, const void *b)
{
    int by_id = compare_ids(a, b);

    return by_id != 0 ? by_id
                      : ORDER(((const PfOtlpSpan *)b)->end_ns, ((const PfOtlpSpan *)a)->end_ns);
}

static int compare_links(const void *a, const void *b)
{
    const Link *first = a;
    const Link *second = b;

    if (first->parent != second->parent)
        return ORDER(first->parent, second->parent);
    if (first->child->end_ns != second->child->end_ns)
        return ORDER(second->child->end_ns, first->child->end_ns);
    if (first->child->start_ns != second->child->start_ns)
        return ORDER(first->child->start_ns, second->child->start_ns);
    return g_strcmp0(first->child->name, second->child->name);
}

/* Returns: how many are left, in order of id. */
static size_t drop_duplicates(PfOtlpSpan *spans, size_t count)
{
    size_t kept = 1;

    qsort(spans, count, sizeof *spans, compare_spans);
    for (size_t i = 1; i < count; i++) {
        if (spans[i].id != spans[kept - 1].id)
            spans[kept++] = spans[i];
    }
    return kept;
}

/* Returns: (nullable) */
static const PfOtlpSpan *find_parent(const PfOtlpSpan *spans, size_t count, const PfOtlpSpan *span)
{
    if (span->parent == 0)
        return NULL;
    return bsearch(&(PfOtlpSpan){.id = span->parent}, spans, count, sizeof *spans, compare_ids);
}

/* Fills in the @timed spans, whose children point into @children. Both have room for @count. */
static void link_spans(PfTraceCounts *counts, const PfOtlpSpan *spans, size_t count,
                       PfTimedSpan *timed, const PfTimedSpan **children)
{
    g_autofree Link *links = g_new(Link, count);
    size_t link_count = 0;

    for (size_t i = 0; i < count; i++) {
        const PfOtlpSpan *span = &spans[i];
        const PfOtlpSpan *parent = find_parent(spans, count, span);

        timed[i] =
            (PfTimedSpan){.name = span->name, .start_ns = span->start_ns, .end_ns = span->end_ns};
        counts->orphans += parent == NULL && span->parent != 0;
        /* A producer does not wait for its consumer. */
        if (parent == NULL || (span->kind == PF_OTLP_CONSUMER && parent->kind == PF_OTLP_PRODUCER))
            continue;
        counts->strays += span->start_ns > parent->end_ns || span->end_ns < parent->start_ns;
        links[link_count++] = (Link){.parent = parent - spans, .child = &timed[i]};
    }
    qsort(links, link_count, sizeof *links, compare_links);
    for (size_t i = 0; i < link_count; i++) {
        PfTimedSpan *parent = &timed[links[i].parent];

        children[i] = links[i].child;
        if (parent->child_count++ == 0)
            parent->children = &children[i];
    }
}

static gboolean add_request(PfTraceResolver *self, const char *id, const PfOtlpSpan *span,
                            const PfTimedSpan *timed, GError **error)
{
    PfRequest request = {
        .subject = span->subject,
        .id = id,
        .file = span->file,
        .line = span->line,
        .has_failed = span->has_failed,
    };

    pf_critical_path_trace(self->critical_path, timed, &request);
    self->counts.requests++;
    self->counts.failures += span->has_failed;
    return pf_request_batch_add(self->batch, &request, error);
}

gboolean pf_resolve_trace(PfTraceResolver *self, const char *id, PfOtlpSpan *spans, size_t count,
                          GError **error)
{
    size_t distinct = drop_duplicates(spans, count);
    g_autofree PfTimedSpan *timed = g_new(PfTimedSpan, distinct);
    g_autofree const PfTimedSpan **children = g_new(const PfTimedSpan *, distinct);
    gboolean has_root = FALSE;

    link_spans(&self->counts, spans, distinct, timed, children);
    self->counts.spans += distinct;
    self->counts.duplicates += count - distinct;
    for (size_t i = 0; i < distinct; i++) {
        gboolean is_request =
            spans[i].parent == 0 ||
            (!self->counts.has_roots && find_parent(spans, distinct, &spans[i]) == NULL);

        has_root |= spans[i].parent == 0;
        if (is_request && !add_request(self, id, &spans[i], &timed[i], error))
            return FALSE;
    }
    self->counts.rootless_traces += !has_root;
    return TRUE;
}
