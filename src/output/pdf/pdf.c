#include "output/pdf/pdf.h"

#include "base/error.h"
#include "base/words.h"
#include "chart/paint.h"
#include "output/pdf/blocks.h"
#include "output/pdf/page_writer.h"
#include "output/pdf/pagination.h"
#include "output/pdf/prose.h"

#include <cairo-pdf.h>

#define TOP_MARGIN 48.0
#define BOTTOM_MARGIN 58.0
#define FOOTER_RISE 42.0 /* of its top, from the foot of the sheet */
#define PAGE_NUMBER_ROOM 120.0
#define BOOKMARK_LEVELS 3
#define LONGEST_PROPERTY 300 /* characters of a bookmark or of metadata */

typedef struct {
    double width, height;
} Sheet;

/* In points. */
static const Sheet sheets[] = {[PF_PAPER_A4] = {595.276, 841.89}, [PF_PAPER_LETTER] = {612, 792}};

static const PfProseStyle footer_style = {{9.5, FALSE}, 14, PF_COLOUR_MUTED};

typedef struct {
    const PfDocument *document;
    PfFlow *flow;
    GPtrArray *pages;
    Sheet sheet; /* in CSS pixels */
    PfPageWriter writer;
} Pdf;

/* Returns: (transfer full): @text as a viewer can show it outside the page. */
static char *property_text(const char *text)
{
    g_autofree char *printable = pf_printable(text);

    if (g_utf8_strlen(printable, -1) <= LONGEST_PROPERTY)
        return g_steal_pointer(&printable);

    g_autofree char *start = g_utf8_substring(printable, 0, LONGEST_PROPERTY);
    return g_strconcat(start, "…", NULL);
}

static void set_metadata(cairo_surface_t *surface, const PfDocument *document, GDateTime *created)
{
    g_autoptr(GDateTime) utc = g_date_time_to_utc(created);
    g_autofree char *date = g_date_time_format(utc, "%Y-%m-%dT%H:%M:%SZ");
    g_autofree char *title = property_text(document->title);

    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "perfolio");
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, date);
}

/* Fills in the writer's page numbers and adds the bookmarks. */
static void index_pages(const Pdf *self, cairo_surface_t *surface)
{
    /* The bookmark that one of each level belongs under. */
    int parents[BOOKMARK_LEVELS] = {CAIRO_PDF_OUTLINE_ROOT};

    for (guint number = 1; number <= self->pages->len; number++) {
        const GArray *page = g_ptr_array_index(self->pages, number - 1);

        for (guint i = 0; i < page->len; i++) {
            const PfPlacement *placement = &g_array_index(page, PfPlacement, i);
            const PfLineBox *line_box = placement->line_box;

            for (guint j = 0; line_box->anchors != NULL && j < line_box->anchors->len; j++)
                g_hash_table_insert(self->writer.page_numbers,
                                    g_ptr_array_index(line_box->anchors, j),
                                    GUINT_TO_POINTER(number));
            if (line_box->bookmark == NULL)
                continue;

            g_autofree char *title = property_text(line_box->bookmark);
            g_autofree char *target = g_strdup_printf(
                "page=%u pos=[0 %.0f]", number,
                (TOP_MARGIN + placement->y - PF_FIGURE_SPACE) * PF_POINTS_PER_PIXEL);
            int id = cairo_pdf_surface_add_outline(surface, parents[line_box->heading_level], title,
                                                   target, CAIRO_PDF_OUTLINE_FLAG_OPEN);

            for (unsigned level = line_box->heading_level + 1; level < BOOKMARK_LEVELS; level++)
                parents[level] = id;
        }
    }
}

static PfLineBox *make_footer(const Pdf *self, guint number)
{
    PfFlow *flow = self->flow;
    PfLineBox *footer = pf_line_box_new(flow->arena);
    g_autofree char *count = g_strdup_printf("page %u of %u", number, self->pages->len);
    PfProseStyle count_style = footer_style;

    count_style.right_aligned = TRUE;
    pf_prose_set(pf_prose_new_elided(flow, self->document->title, footer_style,
                                     PF_CONTENT_WIDTH - PAGE_NUMBER_ROOM),
                 footer, 0, 0);
    pf_prose_set(pf_prose_new_elided(flow, count, count_style, PF_CONTENT_WIDTH), footer, 0, 0);
    return footer;
}

static void print_page(Pdf *self, guint number)
{
    const GArray *page = g_ptr_array_index(self->pages, number - 1);
    double left = (self->sheet.width - PF_CONTENT_WIDTH) / 2;

    pf_page_writer_begin_page(&self->writer);

    /* Cairo 1.16 writes a damaged file if a link is outside every structure tag. */
    cairo_tag_begin(self->writer.cr, "P", NULL);
    for (guint i = 0; i < page->len; i++) {
        const PfPlacement *placement = &g_array_index(page, PfPlacement, i);

        pf_page_writer_print(&self->writer, placement->line_box, left, TOP_MARGIN + placement->y);
    }
    pf_page_writer_print(&self->writer, make_footer(self, number), left,
                         self->sheet.height - FOOTER_RISE);
    cairo_tag_end(self->writer.cr, "P");
    cairo_show_page(self->writer.cr);
}

static cairo_status_t print_pages(Pdf *self, cairo_surface_t *surface)
{
    g_autoptr(GHashTable) page_numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) passed = g_hash_table_new(g_str_hash, g_str_equal);
    cairo_t *cr = cairo_create(surface);

    self->writer = (PfPageWriter){cr, self->flow->scenes, page_numbers, passed};
    index_pages(self, surface);
    cairo_scale(cr, PF_POINTS_PER_PIXEL, PF_POINTS_PER_PIXEL);
    for (guint number = 1; number <= self->pages->len; number++)
        print_page(self, number);

    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    cairo_surface_finish(surface);
    return status == CAIRO_STATUS_SUCCESS ? cairo_surface_status(surface) : status;
}

GBytes *pf_pdf_render(const PfDocument *document, PfSceneCache *scenes, PfPaper paper,
                      GDateTime *created, GError **error)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    Sheet sheet = sheets[paper];
    Pdf pdf = {document, pf_flow_new(arena, scenes),
               .sheet = {sheet.width / PF_POINTS_PER_PIXEL, sheet.height / PF_POINTS_PER_PIXEL}};

    pf_flow_document(pdf.flow, document);
    pdf.pages = pf_paginate(pdf.flow, pdf.sheet.height - TOP_MARGIN - BOTTOM_MARGIN);

    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(pf_append_bytes, bytes, sheet.width, sheet.height);
    set_metadata(surface, document, created);
    cairo_status_t status = print_pages(&pdf, surface);
    cairo_surface_destroy(surface);

    if (status != CAIRO_STATUS_SUCCESS) {
        pf_fail(error, "cannot make the PDF: %s", cairo_status_to_string(status));
        return NULL;
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}
