/* Caliper adds up an inclusive metric along the regions, for each kernel apart. So a kernel that
 * ran in main/solve has a record under main too, which repeats its time. In a tree, where kernels
 * are leaves, each keeps only what its records below do not explain. */
#include "formats/caliper/recorder_private.h"

/* Caliper writes six digits, so less than this share of a sum is rounding. */
#define ROUNDING 2e-5

typedef struct {
    PfCallPlace place;
    PfContext context;
    PfReading *readings;
    double *below; /* by reading: its sum over the same leaf's records one region further in */
    size_t count;
} LeafRecord;

void pf_recorder_hold_leaf(PfRecorder *self, const PfCallPlace *place, const PfContext *context,
                           const PfReading *readings, size_t count)
{
    LeafRecord record = {
        .place = *place,
        .context = *context,
        .readings =
            pf_arena_own(self->arena, g_memdup2(readings, count * sizeof *readings), g_free),
        .below = pf_arena_own(self->arena, g_new0(double, count), g_free),
        .count = count,
    };

    if (self->leaf_records == NULL)
        self->leaf_records = pf_arena_array(self->arena, sizeof(LeafRecord));
    g_array_append_val(self->leaf_records, record);
}

static guint hash_record(gconstpointer pointer)
{
    const LeafRecord *record = pointer;
    guint hash = record->context.regions;

    hash = hash * 65599 + record->context.leaf;
    hash = hash * 65599 + record->place.rank;
    return hash * 65599 + (guint)record->place.iteration;
}

static gboolean are_of_one_place(gconstpointer a, gconstpointer b)
{
    const LeafRecord *left = a;
    const LeafRecord *right = b;

    return left->context.regions == right->context.regions &&
           left->context.leaf == right->context.leaf && left->place.rank == right->place.rank &&
           left->place.iteration == right->place.iteration &&
           left->place.is_only_series == right->place.is_only_series;
}

/* Returns: (nullable): the reading of @attribute in @record, looked for at @guess first. */
static PfReading *find_reading(const LeafRecord *record, const PfAttribute *attribute, size_t guess)
{
    for (size_t i = 0; i < record->count; i++) {
        PfReading *reading = &record->readings[(guess + i) % record->count];

        if (reading->attribute->column == attribute->column)
            return reading;
    }
    return NULL;
}

/* Records that differ only in what the tree does not show, such as the stream, become one as far
 * as their inclusive sums go. Returns: (transfer container): the first of each place. */
static GHashTable *index_by_place(const GArray *records)
{
    GHashTable *places = g_hash_table_new(hash_record, are_of_one_place);

    for (guint i = 0; i < records->len; i++) {
        LeafRecord *record = &g_array_index(records, LeafRecord, i);
        const LeafRecord *first = g_hash_table_lookup(places, record);

        for (size_t j = 0; first != NULL && j < record->count; j++) {
            PfReading *ours = &record->readings[j];
            PfReading *theirs = find_reading(first, ours->attribute, j);

            if (ours->attribute->is_inclusive_sum && theirs != NULL) {
                theirs->value += ours->value;
                ours->value = 0;
            }
        }
        if (first == NULL)
            g_hash_table_add(places, record);
    }
    return places;
}

static void pass_sums_up(const PfRecorder *self, const LeafRecord *record, GHashTable *places)
{
    LeafRecord wanted = *record;

    wanted.context.regions = pf_paths_parent(self->paths, record->context.regions);
    const LeafRecord *above = g_hash_table_lookup(places, &wanted);
    if (above == NULL || wanted.context.regions == PF_EMPTY_PATH)
        return;
    for (size_t i = 0; i < record->count; i++) {
        const PfReading *same = find_reading(above, record->readings[i].attribute, i);

        if (same != NULL && same->attribute->is_inclusive_sum)
            above->below[same - above->readings] += record->readings[i].value;
    }
}

/* Minima and maxima over ranks do not add up exactly, so one sum that does is enough. */
static gboolean only_repeats(const LeafRecord *record)
{
    gboolean is_explained = FALSE;
    gboolean is_empty = TRUE;

    for (size_t i = 0; i < record->count; i++) {
        double value = record->readings[i].value;

        if (record->readings[i].attribute->is_exclusive)
            return FALSE;
        is_explained |= value > 0 && fabs(value - record->below[i]) <= ROUNDING * value;
        is_empty &= value == 0;
    }
    return is_explained || is_empty;
}

/* A region's own record of such a metric leaves out all that its leaves' records have. */
static void add_to_region(PfRecorder *self, const LeafRecord *record)
{
    PfCallPlace region = record->place;

    region.path = record->context.regions;
    for (size_t i = 0; region.path != PF_EMPTY_PATH && i < record->count; i++) {
        const PfAttribute *attribute = record->readings[i].attribute;

        if (attribute->is_inclusive_sum && attribute->is_on_regions)
            pf_call_builder_add(self->builder, attribute->column,
                                pf_call_builder_entry(self->builder, &region),
                                record->readings[i].value, NAN);
    }
}

void pf_recorder_store_leaves(PfRecorder *self)
{
    const GArray *records = g_steal_pointer(&self->leaf_records);
    if (records == NULL)
        return;

    g_autoptr(GHashTable) places = index_by_place(records);
    for (guint i = 0; i < records->len; i++)
        pass_sums_up(self, &g_array_index(records, LeafRecord, i), places);
    for (guint i = 0; i < records->len; i++) {
        const LeafRecord *record = &g_array_index(records, LeafRecord, i);

        add_to_region(self, record);
        if (only_repeats(record))
            continue;
        for (size_t j = 0; j < record->count; j++) {
            if (record->below[j] > 0)
                record->readings[j].value = MAX(0, record->readings[j].value - record->below[j]);
        }
        pf_recorder_store(self, &record->place, &record->context, record->readings, record->count);
    }
}
