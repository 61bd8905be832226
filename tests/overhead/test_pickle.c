#include "formats/mantis/python/pickle.h"
#include "unit.h"

#include <string.h>

#define LOAD(pool, bytes, error)                                                                   \
    pf_pickle_load(pool, (const guint8 *)(bytes), sizeof(bytes) - 1, FALSE, error)

PF_TEST(pickle_integers_of_every_width_keep_their_sign)
{
    g_autoptr(PfObjectPool) pool = pf_object_pool_new();
    const PfObject *tuple = LOAD(pool,
                                 "\x80\x04("
                                 "K\xff"
                                 "M\xff\xff"
                                 "J\xfe\xff\xff\xff"
                                 "\x8a\x00"
                                 "\x8a\x05\x00\x00\x00\x00\xff"
                                 "\x8b\x09\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01"
                                 "t.",
                                 NULL);
    const double expected[] = {255, 65535, -2, 0, -0x1p32, 0x1p64};

    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        ck_assert_double_eq(pf_list_item(tuple, i)->number, expected[i]);
}

PF_TEST(pickle_memo_holds_references_so_a_list_can_contain_itself)
{
    g_autoptr(PfObjectPool) pool = pf_object_pool_new();
    const PfObject *list = LOAD(pool,
                                "\x80\x04]\x94h\x00"
                                "a.",
                                NULL);

    ck_assert_ptr_eq(pf_list_item(list, 0), list);
}

PF_TEST(pickle_stack_opcodes_drop_and_copy)
{
    g_autoptr(PfObjectPool) pool = pf_object_pool_new();
    const PfObject *pair = LOAD(pool, "\x80\x02K\x07(NN1(0N02\x86.", NULL);

    ck_assert_uint_eq(pair->length, 2);
    ck_assert_double_eq(pf_list_item(pair, 1)->number, 7);
}

PF_TEST(pickle_names_match_by_package_and_stay_inert)
{
    g_autoptr(PfObjectPool) pool = pf_object_pool_new();
    const PfObject *call = LOAD(pool,
                                "\x80\x02"
                                "cnumpy._core\nscalar\n)}\x92K\x01"
                                "b.",
                                NULL);

    ck_assert(pf_object_calls(call, "numpy", "scalar"));
    ck_assert(!pf_object_calls(call, "num", "scalar"));
    ck_assert_double_eq(pf_call_part(call, PF_CALL_STATE)->number, 1);
}
