#include "report/report.h"

void pf_report_add_error(PfReport *self, const GError *error)
{
    g_ptr_array_add(self->errors, (gpointer)pf_arena_copy(self->document->arena, error->message));
}
