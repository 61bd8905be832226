#include "formats/caliper/mysql_address.h"
#include "unit.h"

#include <string.h>

PF_TEST(mysql_urls_are_read_as_sqlalchemy_spells_them)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    PfMysqlAddress address;

    ck_assert(pf_mysql_address_parse(
        arena, "mysql+pymysql://a%40b:p@s/s%3A@db.example:3307/spot?unix_socket=/run/my%20sql",
        &address, NULL));
    ck_assert_str_eq(address.user, "a@b");
    ck_assert_str_eq(address.password, "p@s/s:");
    ck_assert_str_eq(address.host, "db.example");
    ck_assert_uint_eq(address.port, 3307);
    ck_assert_str_eq(address.database, "spot");
    ck_assert_str_eq(address.socket, "/run/my sql");
    ck_assert_str_eq(address.shown, "mysql://db.example/spot");
}

PF_TEST(mistyped_mysql_urls_are_refused_without_being_quoted)
{
    static const char *const urls[] = {
        "mysql:/me:secret@host/spot",
        "postgresql://me:secret@host/spot",
        "mysql://me:secret/spot",
        "mysql://me:secret@host",
        "mysql://host/spot?password=secret",
        "mysql://host:1/spot?password=x@secret/y",
    };
    g_autoptr(PfArena) arena = pf_arena_new();

    for (size_t i = 0; i < G_N_ELEMENTS(urls); i++) {
        g_autoptr(GError) error = NULL;
        PfMysqlAddress address;

        ck_assert_msg(!pf_mysql_address_parse(arena, urls[i], &address, &error), "%s", urls[i]);
        ck_assert_ptr_null(strstr(error->message, "secret"));
    }
}
