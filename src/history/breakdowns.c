#include "history/breakdowns.h"

#include "base/words.h"
#include "stats/median.h"
#include "stats/moments.h"
#include "verdict/culprit.h"

#include <math.h>
#include <string.h>

#define MOST_PARTS 1024
/* A part's value on one side of a step is its median over this many runs at most. */
#define RUNS_A_SIDE 7
/* A part that is so many times as large as any that a run omitted is taken to be new. */
#define TIMES_OMITTED_IF_NEW 2

typedef struct {
    const PfPart *part;
    double share; /* the largest that it has of any series */
} Ranked;

static const char *breakdown_name(const PfWatched *watched)
{
    return watched->breakdown != NULL ? watched->breakdown : watched->subject;
}

static gint64 store_name(PfDatabase *database, const char *text, const char *shown)
{
    gint64 id = pf_sql_integer(database, "SELECT id FROM name WHERE text = ?", "t", text);
    if (id != 0)
        return id;
    pf_sql_run(database, "INSERT INTO name (text, shown) VALUES (?, ?)", "tt", text, shown);
    return pf_sql_integer(database, "SELECT last_insert_rowid()", "");
}

/* Parts are ranked by share rather than by value, so that a small slice keeps its own. */
static void rank_parts(GHashTable *by_name, const PfWatched *watched)
{
    double total = 0;

    for (size_t i = 0; i < watched->part_count; i++)
        total += isfinite(watched->parts[i].value) ? fabs(watched->parts[i].value) : 0;
    for (size_t i = 0; i < watched->part_count; i++) {
        const PfPart *part = &watched->parts[i];
        Ranked *ranked = g_hash_table_lookup(by_name, part->name);

        if (!isfinite(part->value))
            continue;
        if (ranked == NULL) {
            ranked = g_new0(Ranked, 1);
            ranked->part = part;
            g_hash_table_insert(by_name, (gpointer)part->name, ranked);
        }
        ranked->share = fmax(ranked->share, fabs(part->value) / total);
    }
}

static int compare_ranked(gconstpointer a, gconstpointer b)
{
    const Ranked *first = a;
    const Ranked *second = b;
    int order = pf_order(second->share, first->share);

    return order != 0 ? order : strcmp(first->part->name, second->part->name);
}

static void record_breakdown(PfDatabase *database, gint64 source, gint64 run,
                             const PfWatched *first, GHashTable *by_name)
{
    g_autoptr(GList) ranking = g_list_sort(g_hash_table_get_values(by_name), compare_ranked);
    const GList *omitted = g_list_nth(ranking, MOST_PARTS);
    double largest_omitted = 0;

    for (const GList *item = omitted; item != NULL; item = item->next)
        largest_omitted = fmax(largest_omitted, ((const Ranked *)item->data)->part->value);
    pf_sql_run(database,
               "INSERT INTO breakdown (source, run, name, largest_omitted, unit)"
               " VALUES (?, ?, ?, ?, ?)",
               "iiidt", source, run, store_name(database, breakdown_name(first), NULL),
               largest_omitted, first->unit);

    gint64 breakdown = pf_sql_integer(database, "SELECT last_insert_rowid()", "");
    for (const GList *item = ranking; item != omitted; item = item->next) {
        const PfPart *part = ((const Ranked *)item->data)->part;

        pf_sql_run(database, "INSERT INTO part VALUES (?, ?, ?)", "iid", breakdown,
                   store_name(database, part->name, part->shown), part->value);
    }
}

void pf_breakdowns_record(PfDatabase *database, const PfSource *source, gint64 source_id,
                          gint64 run)
{
    g_autoptr(GHashTable) breakdowns =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_hash_table_unref);
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();

    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *watched = source->watched->pdata[i];
        if (watched->part_count == 0 || !pf_source_watches(source, watched))
            continue;

        gpointer name = (gpointer)breakdown_name(watched);
        if (!g_hash_table_contains(breakdowns, name)) {
            g_hash_table_insert(breakdowns, name,
                                g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free));
            g_ptr_array_add(firsts, (gpointer)watched);
        }
        rank_parts(g_hash_table_lookup(breakdowns, name), watched);
    }
    for (guint i = 0; i < firsts->len; i++)
        record_breakdown(database, source_id, run, firsts->pdata[i],
                         g_hash_table_lookup(breakdowns, breakdown_name(firsts->pdata[i])));
}

struct PfBreakdowns {
    const PfWindow *window;
    PfArena *arena;
    GHashTable *wholes; /* tonight's */
    GHashTable *sides;  /* Side, by its breakdown, unit and runs */
};

/* A breakdown in some runs of one level. */
typedef struct {
    size_t run_count;
    double largest_omitted;
    GHashTable *by_name; /* StoredPart */
    GArray *parts;       /* PfPart: the medians */
} Side;

typedef struct {
    const char *name, *shown;
    double values[RUNS_A_SIDE]; /* 0 in a run that did not have it */
    size_t count;
    double median;
} StoredPart;

static GHashTable *own_table(PfArena *arena, GHashTable *table)
{
    return pf_arena_own(arena, table, (GDestroyNotify)g_hash_table_unref);
}

PfBreakdowns *pf_breakdowns_new(const PfWindow *window)
{
    PfArena *arena = window->records->arena;
    PfBreakdowns *self = pf_arena_new0(arena, PfBreakdowns);

    self->window = window;
    self->arena = arena;
    self->wholes = own_table(arena, pf_whole_breakdowns(window->source->watched));
    self->sides = own_table(arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL));
    return self;
}

static void load_parts(const PfBreakdowns *self, gint64 breakdown, double factor, Side *side)
{
    PfDatabase *database = self->window->records->database;
    sqlite3_stmt *rows = pf_sql_rows(
        database, "SELECT text, shown, value FROM part JOIN name ON id = name WHERE breakdown = ?",
        "i", breakdown);

    while (pf_sql_next(database, rows)) {
        StoredPart *part = g_hash_table_lookup(side->by_name, pf_sql_text(rows, 0));

        if (part == NULL) {
            part = g_new0(StoredPart, 1);
            part->name = pf_arena_copy(self->arena, pf_sql_text(rows, 0));
            part->shown = pf_store_optional_text(rows, 1, self->arena);
            g_hash_table_insert(side->by_name, (gpointer)part->name, part);
        }
        if (part->count < RUNS_A_SIDE)
            part->values[part->count++] = factor * sqlite3_column_double(rows, 2);
    }
}

static void load_run(const PfBreakdowns *self, const PfWatched *series, gint64 run, Side *side)
{
    const PfRecords *records = self->window->records;
    sqlite3_stmt *rows = pf_sql_rows(
        records->database,
        "SELECT id, largest_omitted, coalesce(unit, ?) FROM breakdown WHERE source = ? AND run = ?"
        " AND name = (SELECT id FROM name WHERE text = ?)",
        "tiit", series->unit, records->source, run, breakdown_name(series));

    while (pf_sql_next(records->database, rows)) {
        double factor =
            pf_unit_factor(pf_sql_text(rows, 2), series->unit != NULL ? series->unit : "");
        if (isnan(factor))
            continue;
        side->run_count++;
        side->largest_omitted =
            fmax(side->largest_omitted, factor * sqlite3_column_double(rows, 1));
        load_parts(self, sqlite3_column_int64(rows, 0), factor, side);
    }
}

static void take_medians(Side *side)
{
    guint count = 0;
    g_autofree gpointer *names = g_hash_table_get_keys_as_array(side->by_name, &count);

    qsort(names, count, sizeof *names, pf_compare_strings);
    for (guint i = 0; i < count; i++) {
        StoredPart *stored = g_hash_table_lookup(side->by_name, names[i]);

        stored->median =
            pf_median(stored->values, side->largest_omitted > 0 ? stored->count : side->run_count);

        PfPart part = {.name = stored->name, .shown = stored->shown, .value = stored->median};
        if (part.value != 0)
            g_array_append_val(side->parts, part);
    }
}

/* A part that may only have been omitted is taken to have changed as little as it can have. */
static void add_omitted_parts(const PfBreakdowns *self, const PfWatched *series, Side *side)
{
    const PfWatched *whole =
        series->breakdown != NULL ? g_hash_table_lookup(self->wholes, series->breakdown) : series;

    for (size_t i = 0; whole != NULL && i < whole->part_count; i++) {
        PfPart part = whole->parts[i];

        part.value = fmin(part.value, side->largest_omitted);
        if (whole->parts[i].value < TIMES_OMITTED_IF_NEW * side->largest_omitted &&
            !g_hash_table_contains(side->by_name, part.name))
            g_array_append_val(side->parts, part);
    }
}

/* Returns: the breakdown of @series in the last few of the @count runs that end with @last. */
static const Side *load_side(PfBreakdowns *self, const PfWatched *series, const PfPastRun *last,
                             size_t count)
{
    count = MIN(count, RUNS_A_SIDE);

    g_autofree char *key = g_strdup_printf("%" G_GINT64_FORMAT " %zu %s %s", last->id, count,
                                           series->unit, breakdown_name(series));
    Side *side = g_hash_table_lookup(self->sides, key);
    if (side != NULL)
        return side;

    side = pf_arena_new0(self->arena, Side);
    side->by_name =
        own_table(self->arena, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free));
    side->parts = pf_arena_array(self->arena, sizeof(PfPart));
    for (size_t i = 0; i < count; i++)
        load_run(self, series, (last - i)->id, side);
    take_medians(side);
    if (side->largest_omitted > 0)
        add_omitted_parts(self, series, side);
    g_hash_table_insert(self->sides, g_steal_pointer(&key), side);
    return side;
}

const GArray *pf_breakdowns_in_run(PfBreakdowns *self, const PfWatched *series,
                                   const PfPastRun *run)
{
    return load_side(self, series, run, 1)->parts;
}

/* One night's spike is not the step, so the parts are those of the new level where it has a few
 * earlier runs. */
static void blame_typical_parts(PfBreakdowns *self, PfCheck *check, const PfLevel *level)
{
    const PfWatched *tonight = check->watched;
    size_t end = MIN(level->end, self->window->run_count - 1);
    if (end < level->start + 2) {
        pf_blame(check);
        return;
    }

    const Side *after = load_side(self, tonight, &self->window->runs[end - 1], end - level->start);
    g_autofree PfPart *parts = g_memdup2(tonight->parts, tonight->part_count * sizeof *parts);
    PfWatched typical = *tonight;
    for (size_t i = 0; i < tonight->part_count; i++) {
        const StoredPart *stored = g_hash_table_lookup(after->by_name, parts[i].name);

        parts[i].value = stored != NULL ? stored->median : parts[i].value;
    }
    typical.parts = parts;
    check->watched = &typical;
    pf_blame(check);
    check->watched = tonight;
}

void pf_breakdowns_blame(PfBreakdowns *self, PfCheck *check, const PfChange *change)
{
    const PfLevel *level = &change->before;
    gboolean is_told = check->outcome <= PF_OUTCOME_IMPROVEMENT || check->is_told;

    if (check->watched->part_count > 0 && change->last_good_run != NULL) {
        size_t runs =
            level->end > 0
                ? MAX(MIN(level->end, self->window->run_count - 1), level->start + 1) - level->start
                : 1;
        const GArray *parts = load_side(self, check->watched, change->last_good_run, runs)->parts;

        check->parts_before = parts->len > 0 ? (const PfPart *)parts->data : NULL;
        check->parts_before_count = parts->len;
    }
    if (is_told && check->parts_before != NULL)
        blame_typical_parts(self, check, &change->after);
    else if (is_told)
        pf_blame(check);
}
