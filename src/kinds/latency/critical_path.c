#include "kinds/latency/critical_path.h"

/* Some tracers start spans on whole milliseconds, so that one seems to overlap the one before. */
#define SLACK_NS 1000000

/* A span on the way down, clipped to its parent. */
typedef struct {
    const PfTimedSpan *span;
    gint64 start_ns;
    gint64 end_ns;
    gint64 cursor_ns; /* all of it after this has been accounted for */
    size_t next_child;
} Visit;

struct PfCriticalPath {
    GArray *stack;         /* Visit */
    GPtrArray *names;      /* in order of first appearance */
    GArray *times_ns;      /* double, one for each name */
    GHashTable *positions; /* a name -> its position, from 1 */
};

PfCriticalPath *pf_critical_path_new(void)
{
    PfCriticalPath *self = g_new(PfCriticalPath, 1);

    *self = (PfCriticalPath){
        .stack = g_array_new(FALSE, FALSE, sizeof(Visit)),
        .names = g_ptr_array_new(),
        .times_ns = g_array_new(FALSE, TRUE, sizeof(double)),
        .positions = g_hash_table_new(NULL, NULL),
    };
    return self;
}

void pf_critical_path_free(PfCriticalPath *self)
{
    g_array_unref(self->stack);
    g_ptr_array_unref(self->names);
    g_array_unref(self->times_ns);
    g_hash_table_unref(self->positions);
    g_free(self);
}

static void add_time(PfCriticalPath *self, const char *name, gint64 ns)
{
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(self->positions, name));

    if (position == 0) {
        g_ptr_array_add(self->names, (gpointer)name);
        position = self->names->len;
        g_array_set_size(self->times_ns, position);
        g_hash_table_insert(self->positions, (gpointer)name, GUINT_TO_POINTER(position));
    }
    g_array_index(self->times_ns, double, position - 1) += (double)ns;
}

static void enter(PfCriticalPath *self, const PfTimedSpan *span, gint64 start_ns, gint64 end_ns)
{
    Visit visit = {.span = span, .start_ns = start_ns, .end_ns = end_ns, .cursor_ns = end_ns};

    g_array_append_val(self->stack, visit);
}

/* The cursor only moves back, so a child that is passed over once never fits again.
 * Returns: (nullable): the next child on the path. */
static const PfTimedSpan *next_child(Visit *visit)
{
    while (visit->next_child < visit->span->child_count && visit->cursor_ns > visit->start_ns) {
        const PfTimedSpan *child = visit->span->children[visit->next_child++];

        if (child->start_ns < visit->cursor_ns && child->end_ns > visit->start_ns &&
            child->end_ns >= child->start_ns &&
            MIN(child->end_ns, visit->end_ns) - visit->cursor_ns <= SLACK_NS)
            return child;
    }
    return NULL;
}

static void step(PfCriticalPath *self)
{
    Visit *visit = &g_array_index(self->stack, Visit, self->stack->len - 1);
    const PfTimedSpan *child = next_child(visit);

    if (child == NULL) {
        add_time(self, visit->span->name, visit->cursor_ns - visit->start_ns);
        g_array_set_size(self->stack, self->stack->len - 1);
        return;
    }

    gint64 start_ns = MAX(child->start_ns, visit->start_ns);
    gint64 end_ns = MIN(child->end_ns, visit->cursor_ns);
    add_time(self, visit->span->name, visit->cursor_ns - end_ns);
    visit->cursor_ns = start_ns;
    enter(self, child, start_ns, end_ns);
}

/* The walk goes back in time, and readers expect the earliest first. */
static void reverse(PfCriticalPath *self)
{
    gpointer *names = self->names->pdata;
    double *times_ns = (double *)self->times_ns->data;

    for (guint first = 0, last = self->names->len - 1; first < last; first++, last--) {
        gpointer name = names[first];
        double ns = times_ns[first];

        names[first] = names[last];
        times_ns[first] = times_ns[last];
        names[last] = name;
        times_ns[last] = ns;
    }
}

void pf_critical_path_trace(PfCriticalPath *self, const PfTimedSpan *root, PfRequest *request)
{
    g_ptr_array_set_size(self->names, 0);
    g_array_set_size(self->times_ns, 0);
    g_hash_table_remove_all(self->positions);
    enter(self, root, root->start_ns, root->end_ns);
    while (self->stack->len > 0)
        step(self);
    reverse(self);

    request->start_ns = (double)root->start_ns;
    request->latency_ns = (double)(root->end_ns - root->start_ns);
    request->span_names = (const char *const *)self->names->pdata;
    request->spans_ns = (const double *)self->times_ns->data;
    request->span_count = self->names->len;
}
