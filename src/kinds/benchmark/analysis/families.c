#include "kinds/benchmark/analysis/families.h"

#include "stats/moments.h"

#include <math.h>
#include <string.h>

#define LONGEST_NAME 512
#define MOST_NUMBERS 8
#define WORD_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

/* A number in a name. */
typedef struct {
    size_t start, length;
    double size;
} Number;

/* A family that a benchmark could belong to. */
typedef struct {
    guint family;
    Number number;
    const PfBenchmark *benchmark;
} Candidate;

typedef struct {
    PfNames *patterns;  /* numbers the families */
    GArray *votes;      /* guint: the candidates of each family */
    GArray *candidates; /* Candidate, those of one benchmark together */
    GString *pattern;
} Search;

/* After a hyphen a number is part of a word, as in "sha-256", except in a list of parameters. */
static gboolean may_start_size(const char *name, size_t at)
{
    if (at == 0 || !g_ascii_isdigit(name[at]))
        return FALSE;
    return name[at - 1] == '-' ? memchr(name, '[', at) != NULL
                               : strchr("/=:[(<, _", name[at - 1]) != NULL;
}

/* Reads sizes such as 64, 0.5, 1e6, 4k and 32KiB. */
static gboolean read_size(const char *name, size_t at, Number *number)
{
    static const char prefixes[] = "KMG";
    char *end = NULL;
    double size = g_ascii_strtod(name + at, &end);
    const char *prefix = *end != '\0' ? strchr(prefixes, *end == 'k' ? 'K' : *end) : NULL;

    if (prefix != NULL) {
        end++;
        size *= pow(*end == 'i' || *end == 'B' ? 1024 : 1000, (double)(prefix - prefixes + 1));
        end += *end == 'i';
    }
    end += *end == 'B';
    *number = (Number){.start = at, .length = (size_t)(end - name) - at, .size = size};
    return isfinite(size) && !g_ascii_isalnum(*end);
}

static gboolean repeats_at(const char *name, size_t at, const Number *number)
{
    return strncmp(name + at, name + number->start, number->length) == 0 &&
           (at == 0 || !g_ascii_isdigit(name[at - 1])) &&
           !g_ascii_isdigit(name[at + number->length]);
}

/* Writes @name with N for the @number, and for its every repeat if @is_everywhere.
 * Returns: how many it replaced. */
static guint write_pattern(GString *pattern, const char *name, const Number *number,
                           gboolean is_everywhere)
{
    guint replaced = 0;
    size_t copied = 0;

    g_string_truncate(pattern, 0);
    for (size_t at = is_everywhere ? 0 : number->start; name[at] != '\0'; at++) {
        if (at < copied || !(is_everywhere ? repeats_at(name, at, number) : at == number->start))
            continue;
        g_string_append_len(pattern, name + copied, (gssize)(at - copied));
        g_string_append_c(pattern, 'N');
        copied = at + number->length;
        replaced++;
    }
    g_string_append(pattern, name + copied);
    return replaced;
}

static void add_candidate(Search *search, const PfBenchmark *benchmark, const Number *number)
{
    Candidate candidate = {.family = pf_names_add(search->patterns, search->pattern->str),
                           .number = *number,
                           .benchmark = benchmark};

    g_array_set_size(search->votes, pf_names_count(search->patterns));
    g_array_index(search->votes, guint, candidate.family)++;
    g_array_append_val(search->candidates, candidate);
}

/* A command may hold a parameter's value too, and so the number may have to vary everywhere. */
static void find_candidates(Search *search, const PfBenchmark *benchmark)
{
    const char *name = benchmark->short_name;
    size_t length = strlen(name);
    guint found = 0;
    Number number;

    for (size_t at = 0; length <= LONGEST_NAME && at < length && found < MOST_NUMBERS; at++) {
        if (!may_start_size(name, at) || !read_size(name, at, &number))
            continue;
        write_pattern(search->pattern, name, &number, FALSE);
        add_candidate(search, benchmark, &number);
        if (name[at - 1] == '=' && write_pattern(search->pattern, name, &number, TRUE) > 1)
            add_candidate(search, benchmark, &number);
        at += number.length - 1;
        found++;
    }
}

static const char *parameter_of(PfArena *arena, const Candidate *candidate)
{
    const char *name = candidate->benchmark->short_name;
    size_t end = candidate->number.start - 1;
    size_t start = end;

    while (start > 0 && strchr(WORD_CHARACTERS, name[start - 1]) != NULL)
        start--;
    if (start == end || (name[end] != '=' && name[end] != ':'))
        return NULL;
    return pf_arena_printf(arena, "%.*s", (int)(end - start), name + start);
}

static gboolean may_join(const GArray *members, const PfBenchmark *benchmark)
{
    const PfBenchmark *last = g_array_index(members, PfFamilyMember, members->len - 1).benchmark;

    return last != benchmark &&
           strcmp(pf_benchmark_main(last)->metric, pf_benchmark_main(benchmark)->metric) == 0 &&
           strcmp(pf_benchmark_main(last)->unit, pf_benchmark_main(benchmark)->unit) == 0;
}

static void join_family(PfArena *arena, const Search *search, const Candidate *candidate,
                        PfBenchmarkFamily **family)
{
    PfFamilyMember member = {.size = candidate->number.size, .benchmark = candidate->benchmark};

    if (*family == NULL) {
        *family = pf_arena_new0(arena, PfBenchmarkFamily);
        (*family)->name = pf_arena_copy(arena, pf_names_get(search->patterns, candidate->family));
        (*family)->parameter = parameter_of(arena, candidate);
        (*family)->members = pf_arena_array(arena, sizeof(PfFamilyMember));
    } else if (!may_join((*family)->members, member.benchmark)) {
        return;
    }
    g_array_append_val((*family)->members, member);
}

static int compare_sizes(gconstpointer a, gconstpointer b)
{
    return pf_order(((const PfFamilyMember *)a)->size, ((const PfFamilyMember *)b)->size);
}

GPtrArray *pf_benchmark_families(PfArena *arena, const GPtrArray *benchmarks)
{
    g_autoptr(PfNames) patterns = pf_names_new();
    g_autoptr(GArray) votes = g_array_new(FALSE, TRUE, sizeof(guint));
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autoptr(GString) pattern = g_string_new(NULL);
    Search search = {
        .patterns = patterns, .votes = votes, .candidates = candidates, .pattern = pattern};

    for (guint i = 0; i < benchmarks->len; i++)
        find_candidates(&search, benchmarks->pdata[i]);

    g_autofree PfBenchmarkFamily **by_number = g_new0(PfBenchmarkFamily *, votes->len);
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);

        if (g_array_index(votes, guint, candidate->family) > 1)
            join_family(arena, &search, candidate, &by_number[candidate->family]);
    }

    GPtrArray *families = pf_arena_list(arena);
    for (guint i = 0; i < votes->len; i++) {
        if (by_number[i] != NULL && by_number[i]->members->len > 1) {
            g_array_sort(by_number[i]->members, compare_sizes);
            g_ptr_array_add(families, by_number[i]);
        }
    }
    return families;
}
