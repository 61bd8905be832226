#include "io/csv_reader.h"
#include "unit.h"

/* Returns: (transfer full): "LINE:name=value " for each record, or the end of the error. */
static char *read_all(const char *content)
{
    const char *path = pf_test_file(content);
    g_autoptr(GError) error = NULL;
    g_autoptr(PfCsv) csv = pf_csv_open(path, (const char *[]){"the_name", "value", NULL}, &error);
    g_autoptr(GString) records = g_string_new(NULL);

    while (csv != NULL && error == NULL && pf_csv_next(csv)) {
        double value = 0;

        if (!pf_csv_number(csv, pf_csv_column(csv, "value"), &value, &error))
            pf_csv_blame(csv, &error);
        g_string_append_printf(records, "%zu:%s=%g ", pf_csv_line(csv),
                               pf_csv_cell(csv, pf_csv_column(csv, "the_name")), value);
    }
    if (error == NULL && pf_csv_finish(csv, &error))
        return g_strdup(records->str);
    return g_strdup(error->message + strlen(path));
}

static void check_cases(const char *const (*cases)[2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *result = read_all(cases[i][0]);

        ck_assert_msg(g_str_has_prefix(result, cases[i][1]), "%s gave %s", cases[i][0], result);
    }
}

PF_TEST(csv_dialects_give_the_same_records)
{
    static const char *const cases[][2] = {
        {"the_name,value\na,1.5", "2:a=1.5 "},
        {"\xEF\xBB\xBF"
         "Value; The Name \r\n1,234;a\r\n",
         "2:a=1.234 "},
        {"the_name\tvalue\ra\t0,125\rb\t1,250\r", "2:a=0.125 3:b=1.25 "},
        {"sep=|\nthe_name|value\na,b|2\n", "3:a,b=2 "},
        {"A \"title\n\nthe_name,value\n,\n\na,\"1,5\"\nthe_name,value\nb,2\n", "6:a=1.5 8:b=2 "},
        {"the_name,value\n\"x\n\"\"y\"\"\",1\nb,2\n", "2:x\n\"y\"=1 4:b=2 "},
    };

    check_cases(cases, G_N_ELEMENTS(cases));
}

PF_TEST(csv_faults_name_the_line_and_the_cause)
{
    static const char *const cases[][2] = {
        {"title\nthe_name,worth\n", ":2: expected a header with the column \"value\""},
        {"the_name,value,Value\n", ":1: the header has the column \"value\" twice"},
        {"the_name,value\na,1,5\n", ":2: expected 2 cells, as in the header, found 3"},
        {"the_name,value\n\n\"a,1\nb,2\n", ":3: a quote is still open"},
        {"the_name,value\n\"a\"b,1\n", ":2: a quote is out of place"},
        {"the_name,value\na,\"1,234\"\n", ":2: the value \"1,234\" is ambiguous"},
        {"the_name;value\na;1.234\nb;1,5\n", ":3: the value \"1,5\" is ambiguous"},
        {"the_name;value\na;1.234,5\n", ":2: the value \"1.234,5\" is not a plain number"},
        {"the_name,value\na,inf\n", ":2: the value \"inf\" is not a number"},
    };

    check_cases(cases, G_N_ELEMENTS(cases));
}
