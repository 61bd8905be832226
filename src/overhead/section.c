#include "overhead/section.h"

void pf_overhead_present(const PfPresentation *presentation)
{
    pf_text_append(presentation->card->text, "The figures are in measurements.csv.");
}
