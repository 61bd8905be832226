#include "latency/section.h"

void pf_latency_present(const PfPresentation *presentation)
{
    pf_text_append(presentation->card->text, "The figures are in measurements.csv.");
}
