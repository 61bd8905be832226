/* Student's t distribution, for any real number of degrees of freedom above 0. */
#pragma once

/* Returns: the probability of a value above @t. */
double pf_student_tail(double t, double freedom);

/* Returns: the t that is exceeded with probability @tail, which is between 0 and 0.5. */
double pf_student_critical(double tail, double freedom);

/* Returns: the 0.975 quantile, which turns a standard error into half a 95% interval. */
double pf_student_95(double freedom);
