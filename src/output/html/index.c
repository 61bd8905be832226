#include "output/html/index.h"

#include "base/error.h"
#include "io/input.h"
#include "output/html/index_status.h"
#include "output/html/skeleton.h"

#include <string.h>

#define SKELETON "templates/index.html"
#define SIGNATURE "data-perfolio-index"
#define FOLDER "data-folder" /* escaped as an address is */
#define DATE "data-date"
#define LARGEST_INDEX (32UL << 20)

struct PfIndex {
    xmlDoc *tree;
    GPtrArray *rows; /* xmlNode */
};

static gboolean has_its_folder(const xmlNode *row, const char *index_folder)
{
    g_autofree char *address = pf_html_get(row, FOLDER);
    g_autofree char *relative = g_uri_unescape_string(address, NULL);
    g_autofree char *folder = g_build_filename(index_folder, relative, NULL);

    return g_file_test(folder, G_FILE_TEST_IS_DIR);
}

static gboolean read_rows(PfIndex *self, const char *path, GError **error)
{
    g_autoptr(GString) html = pf_read_head(path, LARGEST_INDEX, error);
    if (html == NULL)
        return FALSE;

    self->tree = pf_html_parse(html->len < LARGEST_INDEX ? html->str : "");
    g_autoptr(GPtrArray) signatures = pf_html_find(self->tree, SIGNATURE);
    if (signatures->len != 1)
        return pf_fail(
            error, "%s is not an index that perfolio wrote; move it, or name another file", path);

    g_autoptr(GPtrArray) rows = pf_html_find(self->tree, FOLDER);
    g_autofree char *folder = g_path_get_dirname(path);
    for (guint i = 0; i < rows->len; i++) {
        if (has_its_folder(rows->pdata[i], folder))
            g_ptr_array_add(self->rows, rows->pdata[i]);
    }
    return TRUE;
}

PfIndex *pf_index_read(const char *path, GError **error)
{
    g_autoptr(PfIndex) self = g_new0(PfIndex, 1);

    self->rows = g_ptr_array_new();
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !read_rows(self, path, error))
        return NULL;
    return g_steal_pointer(&self);
}

void pf_index_free(PfIndex *self)
{
    g_ptr_array_unref(self->rows);
    g_clear_pointer(&self->tree, xmlFreeDoc);
    g_free(self);
}

/* Returns: (transfer full): what the job's reports have in common. Its folder may move, as a build
 * server's does, and its title may hold the date and label. */
static char *job_of(const PfIndexEntry *entry)
{
    const PfDocument *document = entry->report->document;
    gboolean has_label = document->label != NULL && *document->label != '\0';
    g_autofree char *file = g_path_get_basename(entry->job_file);
    g_autofree char *undated = pf_html_replace(document->title, document->date, "");
    g_autofree char *title = has_label ? pf_html_replace(undated, document->label, "") : NULL;

    return g_strconcat(file, " ", has_label ? title : undated, NULL);
}

static xmlNode *new_row(xmlDoc *tree, const PfIndexEntry *entry, const PfTheme *theme)
{
    const PfDocument *document = entry->report->document;
    g_autofree char *address = g_uri_escape_string(entry->folder, "/", FALSE);
    xmlNode *row = xmlNewDocNode(tree, NULL, BAD_CAST "tr", NULL);

    pf_html_set(row, FOLDER, address);
    pf_html_set(row, DATE, document->date);
    pf_html_words(pf_html_element(row, "td", NULL), document->date);

    xmlNode *verdict = pf_html_element(pf_html_element(row, "td", NULL), "b", "tag");
    pf_html_set_colour(verdict, theme, document->verdict->colour);
    pf_html_words(verdict, document->verdict->title);

    xmlNode *about = pf_html_element(row, "td", "wraps");
    pf_html_words(about, document->title);
    if (document->label != NULL && *document->label != '\0') {
        pf_html_words(about, " · ");
        pf_html_words(pf_html_element(about, "code", NULL), document->label);
    }
    pf_html_text(pf_html_element(about, "p", "caption"), document->verdict->text);

    xmlNode *links = pf_html_element(row, "td", NULL);
    pf_html_file_link(links, entry->folder, entry->page, "HTML");
    pf_html_file_link(links, entry->folder, entry->pdf, "PDF");

    g_autofree char *job = job_of(entry);
    g_autofree char *main_file =
        g_strconcat(address, "/", entry->page != NULL ? entry->page : entry->pdf, NULL);
    pf_index_status_record(row, entry->report, job, main_file, entry->page != NULL, theme);
    return row;
}

static int compare_attribute(const xmlNode *a, const xmlNode *b, const char *name)
{
    g_autofree char *of_a = pf_html_get(a, name);
    g_autofree char *of_b = pf_html_get(b, name);

    return g_strcmp0(of_a, of_b);
}

static int newest_first(gconstpointer a, gconstpointer b)
{
    const xmlNode *left = *(const xmlNode *const *)a;
    const xmlNode *right = *(const xmlNode *const *)b;
    int by_date = compare_attribute(right, left, DATE);

    return by_date != 0 ? by_date : compare_attribute(right, left, FOLDER);
}

/* Returns: (transfer container): the rows for @tree, newest first, not yet in it. */
static GPtrArray *merge_rows(xmlDoc *tree, const PfIndex *self, xmlNode *newcomer)
{
    GPtrArray *rows = g_ptr_array_new();

    g_ptr_array_add(rows, newcomer);
    for (guint i = 0; i < self->rows->len; i++) {
        if (compare_attribute(self->rows->pdata[i], newcomer, FOLDER) != 0)
            g_ptr_array_add(rows, xmlDocCopyNode(self->rows->pdata[i], tree, TRUE));
    }
    g_ptr_array_sort(rows, newest_first);
    return rows;
}

static void add_rows(xmlNode *slot, const GPtrArray *rows)
{
    for (guint i = 0; i < rows->len; i++) {
        xmlAddChild(slot, rows->pdata[i]);
        xmlNodeAddContent(slot, BAD_CAST "\n");
    }
}

GBytes *pf_index_render(const PfIndex *self, const PfIndexEntry *entry, const PfTheme *theme)
{
    g_autoptr(xmlDoc) tree = pf_html_parse_resource(SKELETON);
    g_autoptr(GPtrArray) slots = pf_html_find(tree, PF_SLOT_ATTRIBUTE);
    g_autoptr(GPtrArray) rows = merge_rows(tree, self, new_row(tree, entry, theme));

    for (guint i = 0; i < slots->len; i++) {
        xmlNode *slot = slots->pdata[i];
        g_autofree char *name = pf_html_get(slot, PF_SLOT_ATTRIBUTE);

        if (strcmp(name, "style") == 0)
            pf_html_add_style(slot, theme);
        else if (strcmp(name, "logo") == 0)
            pf_html_add_logo(slot, theme);
        else if (strcmp(name, "status") == 0)
            pf_index_status_add(slot, rows);
        else
            add_rows(slot, rows);
        pf_html_drop_if_empty(slot);
    }

    char *html = pf_html_serialise(tree);
    return g_bytes_new_take(html, strlen(html));
}
