#include "output/measurements_csv.h"

#include "io/csv_writer.h"

GBytes *pf_measurements_csv_render(const PfReport *report)
{
    GString *csv = g_string_new("source,subject,context,metric,value,unit\n");

    for (guint i = 0; i < report->sources->len; i++) {
        const PfSource *source = report->sources->pdata[i];

        for (guint j = 0; j < source->measurements->len; j++) {
            const PfMeasurement *row = &g_array_index(source->measurements, PfMeasurement, j);

            pf_csv_append_text(csv, source->name, ',');
            pf_csv_append_text(csv, row->subject, ',');
            pf_csv_append_text(csv, row->context, ',');
            pf_csv_append_text(csv, row->metric, ',');
            pf_csv_append_number(csv, row->value, ',');
            pf_csv_append_text(csv, row->unit, '\n');
        }
    }
    return g_string_free_to_bytes(csv);
}
