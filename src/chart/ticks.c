#include "chart/ticks.h"

#include "stats/moments.h"

#include <math.h>
#include <string.h>

#define MOST_TICKS 64
#define MOST_NINES 9
#define LONG_NUMBER_EXPONENT 5

#define MINUTE 60.0
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)
#define WEEK (7 * DAY)
#define MONTH (30.44 * DAY)
#define FIRST_MONDAY (4 * DAY)

typedef struct {
    const PfRuler *ruler;
    PfArena *arena;
    GArray *ticks;
    int shortened_from; /* numbers with this exponent or more are written with k, M and so on */
} Maker;

static void add_tick(Maker *self, double value, const char *label)
{
    if (isnan(value) || pf_ruler_side(self->ruler, value) != 0)
        return;

    PfTick tick = {value, pf_arena_copy(self->arena, label != NULL ? label : "")};
    g_array_append_val(self->ticks, tick);
}

static int exponent_of(double value)
{
    return (int)floor(log10(value) + 1e-9);
}

/* Writes @shown to the precision of @step, in the style that suits numbers up to @largest. */
static const char *write_number(const Maker *self, double shown, double step, double largest)
{
    static const char *const multiples[] = {"", "k", "M", "G", "T"};
    int step_exponent = exponent_of(step);
    int exponent = exponent_of(largest);

    if (shown == 0)
        return "0";
    if (exponent >= 3 * (int)G_N_ELEMENTS(multiples) || exponent < -4) {
        int digits = CLAMP(exponent - step_exponent + 1, 1, 12);

        return pf_arena_printf(self->arena, "%s%.*g", shown < 0 ? "−" : "", digits, fabs(shown));
    }

    int thousands =
        exponent >= self->shortened_from && exponent - step_exponent <= 2 ? exponent / 3 : 0;
    int decimals = CLAMP(3 * thousands - step_exponent, 0, 14);
    return pf_arena_printf(self->arena, "%s%s",
                           pf_fixed(shown / pow(1000, thousands), decimals).text,
                           multiples[thousands]);
}

static void add_number(Maker *self, double shown, double step, double largest)
{
    const PfUnitScale *unit = &self->ruler->unit;
    const char *label = write_number(self, shown, step, largest);

    if (self->ruler->axis->title == NULL && unit->unit[0] != '\0') {
        gboolean is_attached = strcmp(unit->unit, "%") == 0 || strcmp(unit->unit, "×") == 0;

        label = pf_arena_printf(self->arena, "%s%s%s", label, is_attached ? "" : " ", unit->unit);
    }
    add_tick(self, shown / unit->factor, label);
}

static void add_quantity(Maker *self, double value)
{
    PfUnitScale scale = pf_unit_scale(value, self->ruler->axis->unit);
    double shown = value * scale.factor;

    add_tick(
        self, value,
        pf_arena_printf(self->arena, "%s %s", write_number(self, shown, shown, shown), scale.unit));
}

static void add_linear_ticks(Maker *self, int step_count)
{
    double step = pf_ruler_round_step(self->ruler, step_count);
    double min = pf_ruler_min(self->ruler) * self->ruler->unit.factor;
    double max = pf_ruler_max(self->ruler) * self->ruler->unit.factor;
    double largest = fmax(step, fmax(fabs(min), fabs(max)));
    double first = floor(min / step);

    for (int i = 0; i < MOST_TICKS && (first + i - 1) * step < max; i++)
        add_number(self, (first + i) * step, step, largest);
}

static void add_log_ticks(Maker *self, int step_count)
{
    static const double multiples[] = {1, 2, 5};
    const PfRuler *ruler = self->ruler;
    double decades = ruler->high - ruler->low;

    if (decades < 1) {
        add_linear_ticks(self, step_count);
        return;
    }

    double shift = log10(ruler->unit.factor);
    int stride = MAX(1, (int)lround(decades / (step_count + 1)));
    size_t per_decade = decades < 2 || 2 * decades <= step_count ? G_N_ELEMENTS(multiples) : 1;
    int first = stride * (int)floor((ruler->low + shift) / stride);

    if (ruler->high + shift >= LONG_NUMBER_EXPONENT && !ruler->mixes_units)
        self->shortened_from = 3;
    for (int exponent = first; exponent <= ruler->high + shift + 1; exponent += stride) {
        for (size_t i = 0; i < per_decade; i++) {
            double shown = multiples[i] * pow(10, exponent);

            if (!isnormal(shown) || (shown < 1 && ruler->axis->whole_numbers))
                continue;
            if (ruler->mixes_units)
                add_quantity(self, shown);
            else
                add_number(self, shown, shown, shown);
        }
    }
}

static void add_nines_ticks(Maker *self)
{
    add_tick(self, 0, "0");
    add_tick(self, 50, "50");
    for (int nines = 1; nines <= MOST_NINES; nines++) {
        double percentile = 100 - pow(10, 2 - nines);

        add_tick(self, percentile, pf_fixed(percentile, MAX(0, nines - 2)).text);
    }
}

static void add_date(Maker *self, double seconds, const char *format)
{
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc((gint64)seconds);
    g_autofree char *label = date != NULL ? g_date_time_format(date, format) : NULL;

    if (label != NULL)
        add_tick(self, seconds, label);
}

static void add_month_ticks(Maker *self, double rough_months)
{
    static const int steps[] = {1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 12000};
    g_autoptr(GDateTime) start = g_date_time_new_from_unix_utc((gint64)self->ruler->low);
    size_t choice = 0;

    while (choice + 1 < G_N_ELEMENTS(steps) && steps[choice] < rough_months)
        choice++;

    int step = steps[choice];
    int month = start != NULL ? 12 * g_date_time_get_year(start) / step * step : 0;
    for (int i = 0; i < MOST_TICKS; i++, month += step) {
        g_autoptr(GDateTime) date = g_date_time_new_utc(month / 12, month % 12 + 1, 1, 0, 0, 0);

        if (date != NULL)
            add_date(self, (double)g_date_time_to_unix(date), step < 12 ? "%b %Y" : "%Y");
    }
}

static void add_date_ticks(Maker *self, int step_count)
{
    static const double steps[] = {1,           5,           15,   30,       MINUTE,   5 * MINUTE,
                                   15 * MINUTE, 30 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR,
                                   DAY,         2 * DAY,     WEEK, 2 * WEEK};
    const PfRuler *ruler = self->ruler;
    double span = ruler->high - ruler->low;
    double rough = span / (step_count + 1);
    size_t choice = 0;

    /* Data from one night to the next has no use for hours. */
    if (span >= 2 * DAY || (fmod(ruler->low, DAY) == 0 && fmod(ruler->high, DAY) == 0))
        rough = fmax(rough, DAY);
    while (choice < G_N_ELEMENTS(steps) && steps[choice] < rough)
        choice++;
    if (choice == G_N_ELEMENTS(steps)) {
        add_month_ticks(self, rough / MONTH);
        return;
    }

    double step = steps[choice];
    double first = FIRST_MONDAY + step * ceil((ruler->low - FIRST_MONDAY) / step);
    for (int i = 0; i < MOST_TICKS && first + i * step <= ruler->high; i++) {
        double seconds = first + i * step;
        const char *time_format = step < MINUTE ? "%H:%M:%S" : "%H:%M";

        add_date(self, seconds, fmod(seconds, DAY) == 0 ? "%-d %b" : time_format);
    }
}

static int compare_ticks(gconstpointer a, gconstpointer b)
{
    return pf_order(((const PfTick *)a)->value, ((const PfTick *)b)->value);
}

GArray *pf_ticks(const PfRuler *ruler, int step_count, PfArena *arena)
{
    const PfAxis *axis = ruler->axis;
    Maker maker = {ruler, arena, pf_arena_array(arena, sizeof(PfTick)), LONG_NUMBER_EXPONENT};

    if (axis->ticks->len > 0) {
        for (guint i = 0; i < axis->ticks->len; i++) {
            const PfTick *tick = &g_array_index(axis->ticks, PfTick, i);

            add_tick(&maker, tick->value, tick->label);
        }
        g_array_sort(maker.ticks, compare_ticks);
    } else if (axis->scale == PF_SCALE_LOG) {
        add_log_ticks(&maker, step_count);
    } else if (axis->scale == PF_SCALE_NINES) {
        add_nines_ticks(&maker);
    } else if (axis->scale == PF_SCALE_DATE) {
        add_date_ticks(&maker, step_count);
    } else {
        add_linear_ticks(&maker, step_count);
    }
    return maker.ticks;
}
