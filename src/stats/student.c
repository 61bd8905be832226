#include "stats/student.h"

#include <float.h>
#include <math.h>
#include <stddef.h>

#define MOST_TERMS 10000
#define MOST_STEPS 200
#define TINY 1e-300
#define REMEMBERED_ANSWERS 16

typedef struct {
    double tail, freedom, t;
} Answer;

/* lgamma would write to a global. */
static double log_beta(double a, double b)
{
    int sign = 0;

    return lgamma_r(a, &sign) + lgamma_r(b, &sign) - lgamma_r(a + b, &sign);
}

static double away_from_zero(double value)
{
    return fabs(value) < TINY ? TINY : value;
}

/* The continued fraction of the incomplete beta function (DLMF 8.17.22), by Lentz's method. */
static double beta_fraction(double a, double b, double x)
{
    double fraction = 1;
    double numerators = 1;
    double denominators = 0;

    for (int term = 1; term < MOST_TERMS; term++) {
        double m = floor(term / 2.0);
        double top = term % 2 == 0 ? m * (b - m) : -(a + m) * (a + b + m);
        double coefficient = top * x / ((a + term - 1) * (a + term));

        denominators = 1 / away_from_zero(1 + coefficient * denominators);
        numerators = away_from_zero(1 + coefficient / numerators);
        fraction *= numerators * denominators;
        if (fabs(numerators * denominators - 1) < 4 * DBL_EPSILON)
            break;
    }
    return 1 / fraction;
}

/* The regularised incomplete beta function. @complement is 1 - @x, computed without rounding. */
static double incomplete_beta(double a, double b, double x, double complement)
{
    double front = exp(a * log(x) + b * log(complement) - log_beta(a, b));

    if (x < (a + 1) / (a + b + 2))
        return front * beta_fraction(a, b, x) / a;
    return 1 - front * beta_fraction(b, a, complement) / b;
}

double pf_student_tail(double t, double freedom)
{
    double total = freedom + t * t;
    double beyond =
        isinf(total) ? 0 : incomplete_beta(freedom / 2, 0.5, freedom / total, t * t / total) / 2;

    return t < 0 ? 1 - beyond : beyond;
}

static double density(double t, double freedom)
{
    return exp(-(freedom + 1) / 2 * log1p(t * t / freedom) - log_beta(freedom / 2, 0.5)) /
           sqrt(freedom);
}

/* The tail is convex above 0, so Newton's steps from 0 rise to the root and never pass it. */
static double solve_critical(double tail, double freedom)
{
    double t = 0;

    for (int i = 0; i < MOST_STEPS; i++) {
        double step = (pf_student_tail(t, freedom) - tail) / density(t, freedom);

        t += step;
        if (!(step > 1e-13 * t))
            break;
    }
    return t;
}

/* Thousands of series share a handful of questions, so the latest answers are remembered. */
double pf_student_critical(double tail, double freedom)
{
    static _Thread_local Answer answers[REMEMBERED_ANSWERS];
    static _Thread_local size_t oldest;

    for (size_t i = 0; i < REMEMBERED_ANSWERS; i++) {
        if (answers[i].freedom == freedom && answers[i].tail == tail)
            return answers[i].t;
    }

    double t = solve_critical(tail, freedom);
    answers[oldest] = (Answer){.tail = tail, .freedom = freedom, .t = t};
    oldest = (oldest + 1) % REMEMBERED_ANSWERS;
    return t;
}

double pf_student_95(double freedom)
{
    return pf_student_critical(0.025, freedom);
}
