#include "kinds/benchmark/units.h"

#include <math.h>
#include <string.h>

#define NS_PER_S 1e9
#define BYTES_PER_MB 1e6

typedef struct {
    const char *spellings[7];
    double size;
} Multiple;

static const Multiple times_in_ns[] = {
    {{"ps", "picoseconds"}, 1e-3},
    {{"ns", "nsec", "nanos", "nanosecond", "nanoseconds"}, 1},
    {{"us", "µs", "μs", "usec", "microsecond", "microseconds"}, 1e3},
    {{"ms", "msec", "millis", "millisecond", "milliseconds"}, 1e6},
    {{"s", "sec", "secs", "second", "seconds"}, 1e9},
    {{"min", "minute", "minutes"}, 60e9},
    {{"h", "hr", "hour", "hours"}, 3600e9},
    {{NULL}},
};

static const Multiple sizes_in_bytes[] = {
    {{"B", "byte", "bytes"}, 1}, {{"kB"}, 1e3},     {{"MB"}, 1e6},     {{"GB"}, 1e9},
    {{"KiB"}, 0x1p10},           {{"MiB"}, 0x1p20}, {{"GiB"}, 0x1p30}, {{NULL}},
};

static const Multiple allocations[] = {{{"allocs", "allocations"}, 1}, {{NULL}}};
static const Multiple operations[] = {{{"op", "ops", "iter", "iteration", "call"}, 1}, {{NULL}}};
static const Multiple named_rates[] = {{{"Hz", "fps", "qps", "rps", "tps", "IOPS"}, 1}, {{NULL}}};

/* Returns: NaN if @word is none of the @multiples, in any letter case. */
static double size_of(const Multiple *multiples, const char *word)
{
    for (const Multiple *multiple = multiples; multiple->spellings[0] != NULL; multiple++) {
        for (const char *const *spelling = multiple->spellings; *spelling != NULL; spelling++) {
            if (g_ascii_strcasecmp(word, *spelling) == 0)
                return multiple->size;
        }
    }
    return NAN;
}

static PfBenchmarkUnit rate_of(PfArena *arena, const char *things, double period_ns)
{
    /* "Mb/s" counts bits. */
    gboolean is_bits = g_ascii_isupper(things[0]) && g_str_has_suffix(things, "b");
    double bytes = is_bits ? NAN : size_of(sizes_in_bytes, things);
    PfBenchmarkUnit unit = {.name = "MB/s",
                            .factor = NS_PER_S / period_ns,
                            .metric = PF_BENCHMARK_THROUGHPUT,
                            .better = PF_BETTER_HIGHER};

    if (isnan(bytes))
        unit.name = pf_arena_printf(arena, "%s/s", things);
    else
        unit.factor *= bytes / BYTES_PER_MB;
    return unit;
}

/* Returns: FALSE if @word is no time, size or number of allocations. */
static gboolean find_cost(const char *word, PfBenchmarkUnit *unit)
{
    static const struct {
        const Multiple *multiples;
        const char *unit, *metric;
    } costs[] = {
        {times_in_ns, "ns", PF_BENCHMARK_TIME},
        {sizes_in_bytes, "bytes", PF_BENCHMARK_BYTES},
        {allocations, "count", PF_BENCHMARK_ALLOCATIONS},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(costs); i++) {
        *unit = (PfBenchmarkUnit){.name = costs[i].unit,
                                  .factor = size_of(costs[i].multiples, word),
                                  .metric = costs[i].metric,
                                  .better = PF_BETTER_LOWER};
        if (!isnan(unit->factor))
            return TRUE;
    }
    return FALSE;
}

/* Cuts @text at its "/" or " per ". Returns: what follows that; "" if there is neither. */
static const char *cut_denominator(char *text)
{
    char *slash = strchr(text, '/');
    char *per = strstr(text, " per ");

    if (slash == NULL && per == NULL)
        return "";

    char *denominator = slash != NULL ? slash + 1 : per + strlen(" per ");
    *(slash != NULL ? slash : per) = '\0';
    g_strchomp(text);
    return g_strstrip(denominator);
}

PfBenchmarkUnit pf_benchmark_unit(PfArena *arena, const char *written)
{
    g_autofree char *numerator = g_strstrip(g_utf8_make_valid(written, -1));
    const char *whole = pf_arena_copy(arena, numerator);
    const char *denominator = cut_denominator(numerator);
    double period_ns = size_of(times_in_ns, denominator);
    PfBenchmarkUnit unit = {.name = whole, .factor = 1, .metric = whole};

    /* A word may qualify a cost: "p99-ns", "gc-ms/op". */
    const char *hyphen = strrchr(numerator, '-');
    const char *last_word = hyphen != NULL ? hyphen + 1 : numerator;
    gboolean is_for_each_call = denominator[0] == '\0' || !isnan(size_of(operations, denominator));
    PfBenchmarkUnit cost;

    if (whole[0] == '\0') {
        unit.metric = "value";
    } else if (!isnan(period_ns) && isnan(size_of(times_in_ns, last_word))) {
        unit = rate_of(arena, numerator, period_ns);
    } else if (!isnan(size_of(named_rates, whole))) {
        unit.metric = PF_BENCHMARK_THROUGHPUT;
        unit.better = PF_BETTER_HIGHER;
    } else if (find_cost(last_word, &cost)) {
        unit = cost;
        if (!is_for_each_call)
            unit.name = pf_arena_printf(arena, "%s/%s", cost.name, denominator);
        if (!is_for_each_call || hyphen != NULL)
            unit.metric = whole;
    }
    return unit;
}
