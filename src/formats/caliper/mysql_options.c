#include "formats/caliper/mysql_options.h"

#include "base/error.h"
#include "formats/word_list.h"
#include "io/files.h"
#include "io/lines.h"

#include <string.h>

#define INCLUDE "!include" /* of a file, or with "dir" after it of a folder */

#define CLIENT_GROUP "^\\[\\s*client(-server|-mariadb)?\\s*]"
#define IGNORED_DEMAND                                                                             \
    "^(loose[-_](ssl|tls)[-_](ca|capath)\\s*="                                                     \
    "|loose[-_](ssl[-_]verify[-_]server[-_]cert|tls[-_]verify[-_]peer)(?!\\s*=\\W*(0|off|false))"  \
    "|(loose[-_])?ssl[-_]mode\\s*=\\W*(required|verify))"

static gboolean matches(const char *pattern, const char *line)
{
    return g_regex_match_simple(pattern, line, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* Appends to @files those that @line includes. */
static void add_included(const char *line, GPtrArray *files)
{
    const char *path = line + strcspn(line, " \t");
    const char *const paths[] = {path + strspn(path, " \t"), NULL};
    PfSearch search = {.patterns = PF_WORDS("*.cnf")};
    GPtrArray *included =
        g_str_has_prefix(line, INCLUDE) ? pf_find_files(paths, &search, NULL) : NULL;

    if (included != NULL)
        g_ptr_array_extend_and_steal(files, included);
}

/* An included file that cannot be read means nothing to any client. */
static gboolean check_file(const char *path, GPtrArray *included, GError **error)
{
    g_autoptr(PfLines) lines = pf_lines_open(path, NULL);
    gboolean is_for_clients = FALSE;

    for (PfLine *line; lines != NULL && (line = pf_lines_next(lines)) != NULL;) {
        const char *text = g_strstrip(line->text);

        add_included(text, included);
        if (text[0] == '[')
            is_for_clients = matches(CLIENT_GROUP, text);
        if (is_for_clients && matches(IGNORED_DEMAND, text)) {
            pf_fail(error, "MariaDB Connector/C ignores this option, so the server would not be "
                           "verified; add ssl-ca = FILE or ssl-verify-server-cert = 1");
            return pf_lines_blame(lines, error);
        }
    }
    return TRUE;
}

gboolean pf_mysql_check_ignored_tls(const char *path, GError **error)
{
    g_autoptr(GPtrArray) included = pf_file_list_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    if (!check_file(path, included, error))
        return FALSE;
    for (guint i = 0; i < included->len; i++) {
        const char *next = ((const PfFile *)included->pdata[i])->path;

        if (g_hash_table_add(seen, g_strdup(next)) && !check_file(next, included, error))
            return FALSE;
    }
    return TRUE;
}
