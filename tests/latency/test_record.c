#include "formats/holoscan/record.h"
#include "unit.h"

#include <string.h>

#define JSON_HEAD "{\"version\":1,\"clock\":\"monotonic\",\"unit\":\"ns\","

/* Parses @line twice, since the second time its names are known.
 * Returns: (transfer full): "name|name|start,end start,end", or "refused". */
static char *describe(PfRoutes *routes, const char *line)
{
    g_auto(PfFlowRecord) record = {0};
    g_autofree char *exact = g_strdup(line);
    gboolean is_valid = pf_flow_record_parse(&record, routes, exact, strlen(exact), NULL);
    const PfRoute *first_route = record.route;

    ck_assert_int_eq(pf_flow_record_parse(&record, routes, exact, strlen(exact), NULL), is_valid);
    if (!is_valid)
        return g_strdup("refused");
    ck_assert_ptr_eq(record.route, first_route);

    GString *text = g_string_new(pf_routes_track(routes, record.route)->key);
    g_strdelimit(text->str, PF_NAME_END, '|');
    for (size_t i = 0; i < record.route->hop_count; i++)
        g_string_append_printf(text, "%s%" G_GINT64_FORMAT ",%" G_GINT64_FORMAT, i > 0 ? " " : "",
                               record.hops[i].start, record.hops[i].end);
    return g_string_free(text, FALSE);
}

/* One set of routes serves all cases, so that earlier names are wrong guesses for later ones. */
PF_TEST(flow_records_follow_their_grammar)
{
    static const char *const cases[][2] = {
        {"(a,1,2)", "a|1,2"},
        {"(a,1,2) -> (b,3,4) \t\r", "a|b|1,2 3,4"},
        {"(a,1,2,3) -> (b,4,5)", "a,1|b|2,3 4,5"},
        {"(a,1,2),3,4)", "a,1,2)|3,4"},
        {"(x (y),1,2) -> (p -> q,3,4)", "x (y)|p -> q|1,2 3,4"},
        {"(,1,2)", "|1,2"},
        {"(a,1,-1) -> (b,3,4)", "a|b|1,-1 3,4"},
        {"(a,12345678,1234567890123456)", "a|12345678,1234567890123456"},
        {"(a,9007199254740993,9223372036854775807)", "a|9007199254740993,9223372036854775807"},
        {"(a,1,9223372036854775808)", "refused"},
        {"(a,1,18446744073709551617)", "refused"},
        {"(a,1,2) -> (b,3,-1)", "refused"},
        {"(a,1,-12) -> (b,3,4)", "refused"},
        {"(a,-1,2)", "refused"},
        {"(a,1234567:,123456789)", "refused"},
        {"(a,1234/678,123456789)", "refused"},
        {"(a,1.5,2)", "refused"},
        {"(a,,2)", "refused"},
        {"(a,1)", "refused"},
        {"(a,1,2) -> ()", "refused"},
        {"(a,1,2) -> (b,3,4", "refused"},
        {"(", "refused"},
        {JSON_HEAD "\"message_id\":18446744073709551615,\"x\":0,\"path\":[[\"\\u00e9\",1,2]]}",
         "é|1,2"},
        {JSON_HEAD "\"message_id\":7,\"path\":[[\"a\",1,2],[\"é\",3,4]]}", "a|é|1,2 3,4"},
        {JSON_HEAD "\"message_id\":7,\"path\":[[\"a\",1,2]],\"x\":{}}", "a|1,2"},
        {JSON_HEAD "\"message_id\":7,\"path\":[[\"a\",1,2]],\"unit\":\"us\"}", "refused"},
        {JSON_HEAD "\"message_id\":7,\"path\":[[\"a\",1,2]}", "refused"},
        {JSON_HEAD "\"message_id\":7,\"path\":}", "refused"},
        {JSON_HEAD "\"message_id\":-1,\"path\":[[\"a\",1,2]]}", "refused"},
        {JSON_HEAD "\"message_id\":1,\"path\":[]}", "refused"},
        {JSON_HEAD "\"message_id\":1,\"path\":[[\"a\",2,1]]}", "refused"},
        {JSON_HEAD "\"message_id\":1,\"path\":[[\"a\",1,2.5]]}", "refused"},
        {JSON_HEAD "\"message_id\":1,\"path\":[[\"a\",1,9223372036854775808]]}", "refused"},
        {JSON_HEAD "\"path\":[[\"a\",1,2]]}", "refused"},
        {"{\"version\":1,\"clock\":\"monotonic\",\"unit\":\"us\",\"message_id\":1,"
         "\"path\":[[\"a\",1,2]]}",
         "refused"},
    };
    g_auto(PfRoutes) routes = {0};

    pf_routes_init(&routes);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *found = describe(&routes, cases[i][0]);

        ck_assert_msg(g_str_equal(found, cases[i][1]), "%s gave %s", cases[i][0], found);
    }
}
