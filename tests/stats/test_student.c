#include "stats/student.h"
#include "unit.h"

PF_TEST(student_quantiles_match_the_tables)
{
    ck_assert_double_eq_tol(pf_student_95(1), 12.706204736, 1e-9);
    ck_assert_double_eq_tol(pf_student_95(2.5), 3.574654842, 1e-9);
    ck_assert_double_eq_tol(pf_student_95(30), 2.042272456, 1e-9);
    ck_assert_double_eq_tol(pf_student_95(1e7), 1.959964, 1e-6);
}

PF_TEST(student_tail_is_symmetric)
{
    ck_assert_double_eq_tol(pf_student_tail(0, 4), 0.5, 1e-15);
    ck_assert_double_eq_tol(pf_student_tail(1, 1), 0.25, 1e-14);
    ck_assert_double_eq_tol(pf_student_tail(-1, 1), 0.75, 1e-14);
}
