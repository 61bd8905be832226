#include "history/breakdowns.h"

#include "base/words.h"
#include "history/trend.h"
#include "stats/median.h"
#include "stats/moments.h"
#include "verdict/culprit.h"

#include <math.h>
#include <string.h>

#define MOST_PARTS 64
/* A part's value on one side of a step is its median over this many runs at most. */
#define RUNS_A_SIDE 7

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
    pf_sql_run(database, "INSERT OR IGNORE INTO name (text, shown) VALUES (?, ?)", "tt", text,
               shown);
    return pf_sql_integer(database, "SELECT id FROM name WHERE text = ?", "t", text);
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

static void record_breakdown(PfDatabase *database, gint64 source, gint64 run, const char *name,
                             GHashTable *by_name)
{
    g_autoptr(GList) ranking = g_list_sort(g_hash_table_get_values(by_name), compare_ranked);
    const GList *omitted = g_list_nth(ranking, MOST_PARTS);
    double largest_omitted = 0;

    for (const GList *item = omitted; item != NULL; item = item->next)
        largest_omitted = fmax(largest_omitted, ((const Ranked *)item->data)->part->value);
    pf_sql_run(database,
               "INSERT INTO breakdown (source, run, name, largest_omitted) VALUES (?, ?, ?, ?)",
               "iiid", source, run, store_name(database, name, NULL), largest_omitted);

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
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *watched = source->watched->pdata[i];
        if (watched->part_count == 0 || !pf_source_watches(source, watched))
            continue;

        gpointer name = (gpointer)breakdown_name(watched);
        if (!g_hash_table_contains(breakdowns, name)) {
            g_hash_table_insert(breakdowns, name,
                                g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free));
            g_ptr_array_add(names, name);
        }
        rank_parts(g_hash_table_lookup(breakdowns, name), watched);
    }
    for (guint i = 0; i < names->len; i++)
        record_breakdown(database, source_id, run, names->pdata[i],
                         g_hash_table_lookup(breakdowns, names->pdata[i]));
}

/* What the database has of a breakdown in the last runs of one level. */
typedef struct {
    size_t run_count;
    double largest_omitted;
    GHashTable *by_name; /* StoredPart */
} Side;

typedef struct {
    const char *name, *shown;
    double values[RUNS_A_SIDE]; /* 0 in a run that did not have it */
    size_t count;
} StoredPart;

static void load_parts(PfDatabase *database, gint64 breakdown, Side *side, PfArena *arena)
{
    sqlite3_stmt *rows = pf_sql_rows(
        database, "SELECT text, shown, value FROM part JOIN name ON id = name WHERE breakdown = ?",
        "i", breakdown);

    while (pf_sql_next(database, rows)) {
        StoredPart *part = g_hash_table_lookup(side->by_name, pf_sql_text(rows, 0));

        if (part == NULL) {
            part = g_new0(StoredPart, 1);
            part->name = pf_arena_copy(arena, pf_sql_text(rows, 0));
            part->shown = pf_arena_copy(arena, (const char *)sqlite3_column_text(rows, 1));
            g_hash_table_insert(side->by_name, (gpointer)part->name, part);
        }
        if (part->count < RUNS_A_SIDE)
            part->values[part->count++] = sqlite3_column_double(rows, 2);
    }
}

static void load_side(PfDatabase *database, gint64 source, const PfCheck *check,
                      const PfLevel *level, Side *side, PfArena *arena)
{
    for (size_t i = level->end - MIN(level->end - level->start, RUNS_A_SIDE); i < level->end; i++) {
        sqlite3_stmt *rows = pf_sql_rows(
            database,
            "SELECT id, largest_omitted FROM breakdown WHERE source = ? AND run = ?"
            " AND name = (SELECT id FROM name WHERE text = ?)",
            "iit", source, check->trend->points.runs[i]->id, breakdown_name(check->watched));

        while (pf_sql_next(database, rows)) {
            side->run_count++;
            side->largest_omitted = fmax(side->largest_omitted, sqlite3_column_double(rows, 1));
            load_parts(database, sqlite3_column_int64(rows, 0), side, arena);
        }
    }
}

/* Returns: the median of the part @name; NaN if it is missing but may only have been omitted. */
static double value_on(const Side *side, const char *name)
{
    const StoredPart *stored = g_hash_table_lookup(side->by_name, name);
    StoredPart part = stored != NULL ? *stored : (StoredPart){0};

    if (side->largest_omitted > 0)
        return pf_median(part.values, part.count);
    return pf_median(part.values, MIN(side->run_count, RUNS_A_SIDE));
}

/* Returns: whether no series of @source has a part of this breakdown that @watched lacks. */
static gboolean holds_whole_breakdown(const PfSource *source, const PfWatched *watched)
{
    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *other = source->watched->pdata[i];

        if (other->part_count > 0 && strcmp(breakdown_name(other), breakdown_name(watched)) == 0 &&
            (other->part_count > watched->part_count))
            return FALSE;
    }
    return TRUE;
}

/* Appends the parts that @before has and tonight's series has not, with a value of 0. */
static void add_vanished_parts(GArray *parts, const Side *before)
{
    g_autoptr(GHashTable) present = g_hash_table_new(g_str_hash, g_str_equal);
    guint count = 0;
    g_autofree gpointer *names = g_hash_table_get_keys_as_array(before->by_name, &count);

    for (guint i = 0; i < parts->len; i++)
        g_hash_table_add(present, (gpointer)g_array_index(parts, PfPart, i).name);
    qsort(names, count, sizeof *names, pf_compare_strings);
    for (guint i = 0; i < count; i++) {
        const StoredPart *stored = g_hash_table_lookup(before->by_name, names[i]);
        PfPart part = {stored->name, stored->shown, 0};

        if (!g_hash_table_contains(present, part.name))
            g_array_append_val(parts, part);
    }
}

void pf_breakdowns_blame(PfDatabase *database, gint64 source_id, PfCheck *check, PfArena *arena)
{
    const PfWatched *tonight = check->watched;
    g_autoptr(GHashTable) earlier = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) later = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    Side before = {.by_name = earlier};
    Side after = {.by_name = later};

    if (tonight->part_count > 0) {
        load_side(database, source_id, check, &check->trend->before, &before, arena);
        load_side(database, source_id, check, &check->trend->after, &after, arena);
    }
    if (before.run_count == 0 || after.run_count == 0) {
        pf_blame(check, NULL, 0);
        return;
    }

    /* Which slice a vanished part was in is not known, so only the whole is charged with it. */
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(PfPart));
    g_array_append_vals(parts, tonight->parts, tonight->part_count);
    if (holds_whole_breakdown(check->source, tonight))
        add_vanished_parts(parts, &before);

    g_autoptr(GArray) parts_before = g_array_copy(parts);
    for (guint i = 0; i < parts->len; i++) {
        PfPart *part = &g_array_index(parts, PfPart, i);
        double was = value_on(&before, part->name);
        double is = value_on(&after, part->name);

        if (!isnan(is))
            part->value = is;
        /* An omitted part is taken to have grown as little as it can have. */
        g_array_index(parts_before, PfPart, i).value =
            isnan(was) ? fmin(part->value, before.largest_omitted) : was;
    }

    PfWatched typical = *tonight;
    typical.parts = (const PfPart *)parts->data;
    typical.part_count = parts->len;
    check->watched = &typical;
    pf_blame(check, (const PfPart *)parts_before->data, parts_before->len);
    check->watched = tonight;
}
