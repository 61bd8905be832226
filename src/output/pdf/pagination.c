#include "output/pdf/pagination.h"

#include <math.h>
#include <string.h>

/* A gap at the foot of a page that is worth closing. */
#define HOLE 70.0
#define MODEST_GAP 220.0
/* A heading and a line or two. */
#define SHORT_OPENING 70.0
/* How far pictures may shrink to close a gap, and to close one of a third of the page or keep the
 * summary on page one. */
#define SLIGHT_SHRINK 0.88
#define FIRM_SHRINK 0.72
#define UTMOST_SHRINK 0.1
/* A page-high chart leaves this much for the headings above it. */
#define HEADING_ROOM 100.0
#define SMALLEST_PICTURE 40.0

typedef struct {
    PfArena *arena;
    PfLineBox **line_boxes;
    guint count;
    guint next; /* the first line box that has no page yet */
    double height;
    GPtrArray *pages;

    GArray *page; /* PfPlacement: the one being filled */
    double used;
    double pictures; /* how much of @used could shrink */
} Pager;

/* The line boxes from index @from up to @to. */
typedef struct {
    guint from, to;
} Range;

static double height_of(const Pager *self, Range range)
{
    double height = 0;

    for (guint i = range.from; i < range.to; i++)
        height += self->line_boxes[i]->space_above + self->line_boxes[i]->height;
    return height;
}

static double pictures_of(const Pager *self, Range range)
{
    double height = 0;

    for (guint i = range.from; i < range.to; i++)
        height += self->line_boxes[i]->picture_height;
    return height;
}

/* Returns: the line boxes from @from on that must share a page. */
static Range chain_at(const Pager *self, guint from)
{
    guint to = from + 1;

    while (to < self->count && self->line_boxes[to - 1]->keeps_with_next)
        to++;
    return (Range){from, to};
}

static Range block_at(const Pager *self, guint index)
{
    unsigned block = self->line_boxes[index]->block;
    Range range = {index, index};

    while (range.from > 0 && self->line_boxes[range.from - 1]->block == block)
        range.from--;
    while (range.to < self->count && self->line_boxes[range.to]->block == block)
        range.to++;
    return range;
}

static void put(Pager *self, PfLineBox *line_box)
{
    PfPlacement placement = {line_box,
                             self->page->len == 0 ? 0 : self->used + line_box->space_above};

    g_array_append_val(self->page, placement);
    self->used = placement.y + line_box->height;
    self->pictures += line_box->picture_height;
}

static void put_until(Pager *self, guint end)
{
    while (self->next < end)
        put(self, self->line_boxes[self->next++]);
}

static void open_page(Pager *self)
{
    self->page = pf_arena_array(self->arena, sizeof(PfPlacement));
    self->used = 0;
    self->pictures = 0;
    g_ptr_array_add(self->pages, self->page);
    if (self->line_boxes[self->next]->header != NULL)
        put(self, self->line_boxes[self->next]->header);

    /* Line boxes that cannot share even an empty page are parted where it ends. */
    guint end = chain_at(self, self->next).to;
    do
        put_until(self, self->next + 1);
    while (self->next < end &&
           self->used + height_of(self, (Range){self->next, self->next + 1}) <=
               self->height + (1 - FIRM_SHRINK) * self->line_boxes[self->next]->picture_height);
}

/* Shrinks all pictures of an overfull page alike. */
static void close_page(Pager *self)
{
    if (self->used <= self->height || self->pictures == 0)
        return;

    double factor = fmax(1 - (self->used - self->height) / self->pictures, UTMOST_SHRINK);
    double saved = 0;

    for (guint i = 0; i < self->page->len; i++) {
        PfPlacement *placement = &g_array_index(self->page, PfPlacement, i);

        placement->y -= saved;
        saved += placement->line_box->picture_height * (1 - factor);
        if (placement->line_box->picture_height > 0)
            pf_line_box_shrink(placement->line_box, factor);
    }
}

static gboolean fits(const Pager *self, Range range, double shrink)
{
    double give = (self->pictures + pictures_of(self, range)) * (1 - shrink);

    return self->used + height_of(self, range) - give <= self->height;
}

/* Returns: the block after @figure that may go before it, or an empty range. */
static Range find_filler(const Pager *self, Range figure)
{
    unsigned topic = self->line_boxes[figure.from]->topic;

    for (guint at = figure.to; at < self->count && self->line_boxes[at]->topic == topic;
         at = block_at(self, at).to) {
        PfRole role = self->line_boxes[at]->role;

        if (role == PF_ROLE_TABLE || (role == PF_ROLE_TEXT && at == figure.to))
            return block_at(self, at);
        if (role != PF_ROLE_FIGURE)
            break;
    }
    return (Range){0, 0};
}

static void move_before(Pager *self, Range moved, guint to)
{
    size_t count = moved.to - moved.from;
    g_autofree PfLineBox **copy =
        g_memdup2(self->line_boxes + moved.from, count * sizeof(PfLineBox *));

    copy[0]->space_above = self->line_boxes[to]->space_above;
    self->line_boxes[to]->space_above = PF_FIGURE_SPACE;
    memmove(self->line_boxes + to + count, self->line_boxes + to,
            (moved.from - to) * sizeof(PfLineBox *));
    memcpy(self->line_boxes + to, copy, count * sizeof(PfLineBox *));
}

/* If @chain ends in the start of a figure, lets a later block that fits take its place. */
static gboolean pull_up_filler(Pager *self, Range chain)
{
    Range figure = block_at(self, chain.to - 1);

    if (self->line_boxes[figure.from]->role != PF_ROLE_FIGURE || figure.from < chain.from)
        return FALSE;

    Range filler = find_filler(self, figure);
    if (filler.from == filler.to)
        return FALSE;

    double needed = height_of(self, (Range){chain.from, figure.from}) + PF_FIGURE_SPACE +
                    height_of(self, chain_at(self, filler.from));
    if (self->used + needed > self->height)
        return FALSE;
    move_before(self, filler, figure.from);
    return TRUE;
}

static void fill_page(Pager *self)
{
    while (self->next < self->count) {
        Range chain = chain_at(self, self->next);
        double gap = self->height - self->used;
        gboolean is_last = chain.to == self->count;

        if (fits(self, chain, gap > HOLE || is_last ? SLIGHT_SHRINK : 1)) {
            put_until(self, chain.to);
        } else if (gap <= HOLE || !pull_up_filler(self, chain)) {
            if (gap > self->height / 3 && fits(self, chain, FIRM_SHRINK))
                put_until(self, chain.to);
            return;
        }
    }
}

/* Sends a heading and its first words after their chart or table, if they are few or that leaves a
 * modest gap. */
static void withdraw_bare_opening(Pager *self)
{
    if (self->next == self->count || self->line_boxes[self->next]->role == PF_ROLE_TEXT)
        return;

    unsigned topic = self->line_boxes[self->next]->topic;
    guint count = 0;

    for (; count < self->page->len; count++) {
        const PfPlacement *last =
            &g_array_index(self->page, PfPlacement, self->page->len - 1 - count);
        const PfLineBox *line_box = last->line_box;

        if (line_box->topic != topic && !line_box->keeps_with_next) {
            self->used = last->y + line_box->height;
            self->next -= count;
            g_array_set_size(self->page, self->page->len - count);
            return;
        }
        if (line_box->picture_height > 0 || line_box->role == PF_ROLE_TABLE ||
            (self->height - last->y > MODEST_GAP && self->used - last->y > SHORT_OPENING))
            return;
    }
}

static void shrink_tall_picture(PfLineBox *line_box, double height)
{
    double excess = line_box->height - height;

    if (excess > 0 && line_box->picture_height > SMALLEST_PICTURE)
        pf_line_box_shrink(line_box, fmax(line_box->picture_height - excess, SMALLEST_PICTURE) /
                                         line_box->picture_height);
}

GPtrArray *pf_paginate(PfFlow *flow, double height)
{
    Pager self = {flow->arena, (PfLineBox **)flow->line_boxes->pdata, flow->line_boxes->len,
                  .height = height, .pages = pf_arena_list(flow->arena)};

    for (guint i = 0; i < self.count; i++)
        shrink_tall_picture(self.line_boxes[i], height - HEADING_ROOM);
    while (self.next < self.count) {
        open_page(&self);
        if (self.pages->len == 1 && fits(&self, (Range){self.next, flow->front_count}, FIRM_SHRINK))
            put_until(&self, flow->front_count);
        fill_page(&self);
        withdraw_bare_opening(&self);
        close_page(&self);
    }
    return self.pages;
}
