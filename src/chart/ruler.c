#include "chart/ruler.h"

#include <math.h>

/* Within these, no sum or quotient below overflows or loses all its digits. */
#define LARGEST_VALUE 1e305
#define SMALLEST_VALUE 1e-290
#define SMALLEST_RELATIVE_SPAN 1e-9
#define FARTHEST_RANGES 1e4

#define LATEST_DATE 2e11
#define SECONDS_PER_DAY 86400.0
#define ROUNDING_SLACK 1e-9
#define MOST_DECADES_IN_ONE_UNIT 3
/* Shares of the range: an end is rounded only if that wastes little room. */
#define UNROUNDED_MARGIN 0.04
#define WIDEST_MARGIN 0.2

static double transform(PfScale scale, double value)
{
    switch (scale) {
    case PF_SCALE_LOG:
        return value <= 0 ? -INFINITY : log10(value);
    case PF_SCALE_NINES:
        return value >= 100 ? INFINITY : -log10(1 - value / 100);
    case PF_SCALE_DATE:
        return fabs(value) > LATEST_DATE ? copysign(INFINITY, value) : value;
    case PF_SCALE_LINEAR:
        break;
    }
    return fabs(value) > LARGEST_VALUE ? copysign(INFINITY, value) : value;
}

static double transform_back(PfScale scale, double place)
{
    if (scale == PF_SCALE_LOG)
        return CLAMP(pow(10, place), SMALLEST_VALUE, LARGEST_VALUE);
    if (scale == PF_SCALE_NINES)
        return 100 * (1 - pow(10, -place));
    return place;
}

PfRuler pf_ruler_begin(const PfAxis *axis)
{
    return (PfRuler){.axis = axis, .low = INFINITY, .high = -INFINITY, .end = 1};
}

void pf_ruler_include(PfRuler *self, double value)
{
    double place = transform(self->axis->scale, value);

    if (!isfinite(place))
        return;
    self->low = MIN(self->low, place);
    self->high = MAX(self->high, place);
}

/* Returns: how far to look on each side of a lone value. */
static double room_around(const PfAxis *axis, double place)
{
    if (axis->scale == PF_SCALE_DATE)
        return SECONDS_PER_DAY;
    if (axis->scale != PF_SCALE_LINEAR)
        return 0.5;
    if (fabs(place) < SMALLEST_VALUE)
        return 1;
    return fmax(fabs(place) / 10, axis->whole_numbers ? 1 : 0);
}

static void widen_if_empty(PfRuler *self, gboolean low_is_free, gboolean high_is_free)
{
    if (self->high - self->low > fmax(SMALLEST_VALUE, SMALLEST_RELATIVE_SPAN * fabs(self->low)))
        return;

    double place = low_is_free && !high_is_free ? self->high : self->low;
    double room = room_around(self->axis, place);
    gboolean starts_at_zero = place == 0 && high_is_free;

    self->low = low_is_free && !starts_at_zero ? place - room : place;
    self->high = high_is_free || !low_is_free ? place + room : place;
}

static void round_outwards(PfRuler *self, int step_count, gboolean low_is_free,
                           gboolean high_is_free)
{
    double margin = UNROUNDED_MARGIN * (self->high - self->low);
    double low = self->low - margin;
    double high = self->high + margin;

    if (self->axis->scale == PF_SCALE_LINEAR && self->axis->ticks->len == 0) {
        double step = pf_ruler_round_step(self, step_count) / self->unit.factor;
        double round_low = step * floor(self->low / step + ROUNDING_SLACK);
        double round_high = step * ceil(self->high / step - ROUNDING_SLACK);
        double widest = WIDEST_MARGIN * (self->high - self->low);

        if (self->low - round_low <= widest)
            low = round_low;
        if (round_high - self->high <= widest)
            high = round_high;
    }
    if (low_is_free)
        self->low = low;
    if (high_is_free)
        self->high = high;
}

/* A logarithmic axis is read in the unit of its middle, any other in that of its far end. */
static double typical_magnitude(const PfRuler *self)
{
    if (self->axis->scale == PF_SCALE_LOG)
        return transform_back(PF_SCALE_LOG, (self->low + self->high) / 2);
    return fmax(fabs(pf_ruler_min(self)), fabs(pf_ruler_max(self)));
}

/* Only units of time are powers of ten apart, as the ticks are. */
static gboolean outgrows_one_unit(const PfRuler *self)
{
    const PfAxis *axis = self->axis;

    return axis->scale == PF_SCALE_LOG && axis->ticks->len == 0 &&
           self->high - self->low > MOST_DECADES_IN_ONE_UNIT &&
           !isnan(pf_unit_factor(axis->unit, "s"));
}

void pf_ruler_settle(PfRuler *self, int step_count)
{
    const PfAxis *axis = self->axis;
    double min = transform(axis->scale, axis->min);
    double max = transform(axis->scale, axis->max);

    if (axis->includes_zero)
        pf_ruler_include(self, 0);
    if (self->low > self->high)
        self->low = self->high = 0;
    if (isfinite(min))
        self->low = min;
    if (isfinite(max))
        self->high = max;
    widen_if_empty(self, !isfinite(min), !isfinite(max));
    self->mixes_units = outgrows_one_unit(self);
    self->unit = self->mixes_units ? (PfUnitScale){1, ""}
                                   : pf_unit_scale(typical_magnitude(self), axis->unit);
    if (step_count > 0)
        round_outwards(self, step_count, !isfinite(min), !isfinite(max));
}

double pf_ruler_min(const PfRuler *self)
{
    return transform_back(self->axis->scale, self->low);
}

double pf_ruler_max(const PfRuler *self)
{
    return transform_back(self->axis->scale, self->high);
}

static double share_of_range(const PfRuler *self, double value)
{
    return (transform(self->axis->scale, value) - self->low) / (self->high - self->low);
}

static double place_share(const PfRuler *self, double share, double least, double most)
{
    return self->start + CLAMP(share, least, most) * (self->end - self->start);
}

double pf_ruler_place(const PfRuler *self, double value)
{
    return place_share(self, share_of_range(self, value), -FARTHEST_RANGES, FARTHEST_RANGES);
}

double pf_ruler_place_within(const PfRuler *self, double value)
{
    return place_share(self, share_of_range(self, value), 0, 1);
}

int pf_ruler_side(const PfRuler *self, double value)
{
    static const double slack = 1e-6;
    double share = share_of_range(self, value);

    return (share > 1 + slack) - (share < -slack);
}

double pf_ruler_round_step(const PfRuler *self, int step_count)
{
    double span = (pf_ruler_max(self) - pf_ruler_min(self)) * self->unit.factor;
    double rough = CLAMP(span / step_count, SMALLEST_VALUE, LARGEST_VALUE);
    double power = pow(10, floor(log10(rough)));
    double step = 10 * power;

    /* Each limit lies half way between two round steps, on a logarithmic scale. */
    if (rough < sqrt(2) * power)
        step = power;
    else if (rough < sqrt(10) * power)
        step = 2 * power;
    else if (rough < sqrt(50) * power)
        step = 5 * power;
    return self->axis->whole_numbers ? fmax(step, 1) : step;
}
