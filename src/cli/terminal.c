#include "cli/terminal.h"

#include "base/words.h"
#include "io/input.h"
#include "output/ctest.h"
#include "report/report.h"

#define PROGRESS_INTERVAL_US (250 * G_TIME_SPAN_MILLISECOND)
#define CLEAR_LINE "\r\033[K"

struct PfProgress {
    GThread *thread;
    GAsyncQueue *stop_signal;
    gint64 total_bytes;
    size_t bytes_before;
};

static void print_line(FILE *stream, const char *prefix, const char *format, va_list arguments)
    G_GNUC_PRINTF(3, 0);

static void print_line(FILE *stream, const char *prefix, const char *format, va_list arguments)
{
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    g_autofree char *printable = pf_ctest_printable(line);

    fprintf(stream, "%s%s\n", prefix, printable);
}

void pf_say(FILE *stream, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print_line(stream, "", format, arguments);
    va_end(arguments);
}

int pf_complain(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print_line(stderr, "perfolio: ", format, arguments);
    va_end(arguments);
    return PF_STATUS_ERROR;
}

static gpointer show_progress(gpointer data)
{
    const PfProgress *self = data;
    gboolean has_shown = FALSE;

    while (g_async_queue_timeout_pop(self->stop_signal, PROGRESS_INTERVAL_US) == NULL) {
        double bytes = pf_input_bytes_read() - self->bytes_before;

        if (bytes == 0)
            fputs(CLEAR_LINE "Waiting to start", stderr);
        else if (bytes < self->total_bytes)
            fprintf(stderr, CLEAR_LINE "Reading %s: %.0f%%",
                    pf_quantity(self->total_bytes, "bytes").text, 100 * bytes / self->total_bytes);
        else
            fputs(CLEAR_LINE "Writing the report", stderr);
        has_shown = TRUE;
    }
    if (has_shown)
        fputs(CLEAR_LINE, stderr);
    return NULL;
}

PfProgress *pf_progress_start(gint64 total_bytes)
{
    PfProgress *self = g_new(PfProgress, 1);

    self->total_bytes = total_bytes;
    self->bytes_before = pf_input_bytes_read();
    self->stop_signal = g_async_queue_new();
    self->thread = g_thread_new("progress", show_progress, self);
    return self;
}

void pf_progress_free(PfProgress *self)
{
    g_async_queue_push(self->stop_signal, self);
    g_thread_join(self->thread);
    g_async_queue_unref(self->stop_signal);
    g_free(self);
}
