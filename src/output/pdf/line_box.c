#include "output/pdf/line_box.h"

PfLineBox *pf_line_box_new(PfArena *arena)
{
    PfLineBox *self = pf_arena_new0(arena, PfLineBox);

    self->marks = pf_arena_array(arena, sizeof(PfMark));
    return self;
}

void pf_line_box_add(PfLineBox *self, PfMark mark)
{
    g_array_append_val(self->marks, mark);
}

void pf_line_box_fill(PfLineBox *self, PfPageBox box, PfColour colour, double strength,
                      double radius)
{
    pf_line_box_add(self, (PfMark){PF_MARK_FILL, box, colour, strength, radius});
}

void pf_line_box_rule(PfLineBox *self, double y, double thickness, PfColour colour)
{
    pf_line_box_fill(self, (PfPageBox){0, y - thickness, PF_CONTENT_WIDTH, thickness}, colour, 1,
                     0);
}

void pf_line_box_link(PfLineBox *self, PfPageBox box, const char *anchor)
{
    pf_line_box_add(self, (PfMark){PF_MARK_LINK, box, .anchor = anchor});
}

void pf_line_box_shrink(PfLineBox *self, double factor)
{
    double saved = self->picture_height * (1 - factor);
    double middle = self->picture_top + self->picture_height / 2;

    for (guint i = 0; i < self->marks->len; i++) {
        PfMark *mark = &g_array_index(self->marks, PfMark, i);

        if (mark->type == PF_MARK_SCENE) {
            mark->box.width *= factor;
            mark->box.height *= factor;
        } else if (mark->hangs_from > 0) {
            mark->box.y -= mark->hangs_from * (1 - factor);
            mark->hangs_from *= factor;
        } else if (mark->box.y > middle) {
            mark->box.y -= saved;
        } else if (mark->box.y + mark->box.height > middle) {
            mark->box.height -= saved;
        }
    }
    self->picture_height -= saved;
    self->height -= saved;
}
