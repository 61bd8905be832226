/* The part of the builder in model.h that takes one request at a time. */
#include "kinds/latency/model.h"

#include "base/error.h"

#include <string.h>

/* No subject has this key, which is not valid UTF-8. */
#define TOTAL_KEY PF_NAME_END

/* A track that has grown to this many trips is followed by another, since growing copies it. */
#define FULL_TRACK 8191

/* The requests of one subject and file that have the same spans. */
typedef struct {
    const char *subject; /* (nullable): NULL for the total */
    const char *const *span_names;
    size_t span_count;
    guint file;
    PfLatencyTrack *track;
} Shape;

struct PfRequestBatch {
    GHashTable *known;    /* Shape */
    GPtrArray *shapes;    /* Shape, in order of first appearance */
    GHashTable *subjects; /* owns the names */
    Shape *total;         /* (nullable): that of the latest file */
};

static guint hash_shape(gconstpointer pointer)
{
    const Shape *shape = pointer;
    guint hash = g_str_hash(shape->subject) + shape->file;

    for (size_t i = 0; i < shape->span_count; i++)
        hash = hash * 31 + g_direct_hash(shape->span_names[i]);
    return hash;
}

static gboolean are_equal_shapes(gconstpointer a, gconstpointer b)
{
    const Shape *first = a;
    const Shape *second = b;

    if (first->file != second->file || first->span_count != second->span_count)
        return FALSE;
    for (size_t i = 0; i < first->span_count; i++) {
        if (first->span_names[i] != second->span_names[i])
            return FALSE;
    }
    return strcmp(first->subject, second->subject) == 0;
}

static void free_shape(gpointer pointer)
{
    Shape *shape = pointer;

    g_clear_pointer(&shape->track, pf_track_free);
    g_free(shape);
}

PfRequestBatch *pf_request_batch_new(void)
{
    PfRequestBatch *self = g_new0(PfRequestBatch, 1);

    self->known = g_hash_table_new(hash_shape, are_equal_shapes);
    self->shapes = g_ptr_array_new_with_free_func(free_shape);
    self->subjects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return self;
}

void pf_request_batch_free(PfRequestBatch *self)
{
    g_hash_table_unref(self->known);
    g_ptr_array_unref(self->shapes);
    g_hash_table_unref(self->subjects);
    g_free(self);
}

static Shape *add_shape(PfRequestBatch *self, const char *subject, PfLatencyTrack *track,
                        guint file)
{
    Shape *shape = g_new(Shape, 1);

    *shape = (Shape){
        .subject = subject,
        .span_names = track->stage_names,
        .span_count = track->stage_count,
        .file = file,
        .track = track,
    };
    g_ptr_array_add(self->shapes, shape);
    return shape;
}

static PfLatencyTrack *find_track(PfRequestBatch *self, const PfRequest *request)
{
    Shape wanted = {
        .subject = request->subject,
        .span_names = request->span_names,
        .span_count = request->span_count,
        .file = request->file,
    };
    Shape *shape = g_hash_table_lookup(self->known, &wanted);
    if (shape != NULL && shape->track->trip_count < FULL_TRACK)
        return shape->track;

    if (!g_hash_table_contains(self->subjects, request->subject))
        g_hash_table_add(self->subjects, g_strdup(request->subject));

    PfLatencyTrack *track =
        pf_track_new(request->subject, request->span_names, request->span_count);
    if (request->id != NULL)
        track->ids = g_ptr_array_new_with_free_func(g_free);
    g_hash_table_add(self->known,
                     add_shape(self, g_hash_table_lookup(self->subjects, request->subject), track,
                               request->file));
    return track;
}

static PfLatencyTrack *find_total(PfRequestBatch *self, guint file)
{
    if (self->total == NULL || self->total->file != file ||
        self->total->track->trip_count == FULL_TRACK) {
        PfLatencyTrack *track = pf_track_new("", NULL, 0);

        g_free(track->key);
        track->key = g_strdup(TOTAL_KEY);
        self->total = add_shape(self, NULL, track, file);
    }
    return self->total->track;
}

static void append_request(PfLatencyTrack *track, const PfRequest *request)
{
    PfTrip *trip = pf_track_append(track);

    *trip = (PfTrip){
        .line = request->line,
        .has_failed = request->has_failed != FALSE,
        .opened_connection = request->opened_connection != FALSE,
        .start_ns = request->start_ns,
        .latency_ns = request->latency_ns,
    };
    for (size_t i = 0; i < track->stage_count; i++)
        trip->stages_ns[i] = request->spans_ns[i];
    if (track->ids != NULL)
        g_ptr_array_add(track->ids, g_strdup(request->id));
}

gboolean pf_request_batch_add(PfRequestBatch *self, const PfRequest *request, GError **error)
{
    if (request->adds_to_total)
        append_request(find_total(self, request->file), request);
    append_request(find_track(self, request), request);
    return g_hash_table_size(self->subjects) <= PF_SUBJECT_LIMIT ||
           pf_fail(error, "the requests have more distinct names than the limit of %d",
                   PF_SUBJECT_LIMIT);
}

void pf_latency_log_add_batch(PfLatencyLog *self, PfRequestBatch *batch)
{
    for (guint i = 0; i < batch->shapes->len; i++) {
        Shape *shape = batch->shapes->pdata[i];
        PfSubjectLog *subject =
            pf_latency_log_add_track(self, g_steal_pointer(&shape->track), shape->file, 0);

        if (shape->subject == NULL) {
            subject->name = PF_WHOLE_SOURCE;
            subject->is_total = TRUE;
        }
    }
}
