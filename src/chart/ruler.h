/* The range of an axis, and the place of each value on it. */
#pragma once

#include "report/chart.h"
#include "report/quantity.h"

typedef struct {
    const PfAxis *axis;
    /* The range after the scale's transform, in which places are evenly spaced. */
    double low, high;
    double start, end;    /* the pixels of low and high; the layout sets them */
    PfUnitScale unit;     /* in which ticks are written */
    gboolean mixes_units; /* each tick has the unit that suits it, and @unit is none */
} PfRuler;

/* Begin, include every value, then settle. Values that the scale cannot show are passed over. */
PfRuler pf_ruler_begin(const PfAxis *axis);
void pf_ruler_include(PfRuler *self, double value);

/* Applies the axis' own limits and chooses the unit; afterwards low < high whatever the data.
 * With @step_count above 0, free ends move out a little, if they can to one of the round values
 * that divide the range into about that many steps. */
void pf_ruler_settle(PfRuler *self, int step_count);

double pf_ruler_min(const PfRuler *self);
double pf_ruler_max(const PfRuler *self);

/* Returns: the pixel of @value: finite, though perhaps far outside the range; NaN for NaN. */
double pf_ruler_place(const PfRuler *self, double value);

/* The same, but no further than the ends. */
double pf_ruler_place_within(const PfRuler *self, double value);

/* Returns: -1 below the range, 1 above it, and 0 within it or for NaN. */
int pf_ruler_side(const PfRuler *self, double value);

/* Returns: 1, 2 or 5 times a power of ten, in the ruler's unit, that divides the range into about
 * @step_count steps. */
double pf_ruler_round_step(const PfRuler *self, int step_count);
