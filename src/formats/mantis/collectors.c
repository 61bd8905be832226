#include "formats/mantis/collectors.h"

#include <fnmatch.h>
#include <string.h>

#define UNKNOWN_COLLECTOR "unknown"

/* The GPU collectors' names all start with this, which a narrow column has no room for. */
#define GPU_PREFIX "Nvidia"

PfCollector pf_mantis_collector(const char *name)
{
    if (name == NULL)
        name = UNKNOWN_COLLECTOR;
    return (PfCollector){
        .name = name,
        .short_name = g_str_has_prefix(name, GPU_PREFIX) ? name + strlen(GPU_PREFIX) : name,
        .is_unknown = g_str_equal(name, UNKNOWN_COLLECTOR),
        .counts_events = g_str_has_prefix(name, "PerfCollector"),
        .rounds_up = g_str_equal(name, "Utilization"),
    };
}

const char *pf_mantis_unit(const char *column)
{
    static const struct {
        const char *unit;
        const char *patterns[16];
    } units[] = {
        {"W", {"gpu_*_power.draw", "gpu_*_power_usage"}},
        {"%", {"gpu_*_utilization.*", "cpu_percent", "cpu_*_utilization"}},
        {"MiB", {"gpu_*_memory.*"}},
        {"C", {"gpu_*_temperature.*", "gpu_*_temperature"}},
        {"MHz", {"gpu_*_clocks.*", "gpu_*_clock"}},
        {"J", {"power/energy-*"}},
        {"ms", {"cpu-clock", "task-clock"}},
        {"ns", {"*_latency_ns"}},
        {"bytes",
         {"rss", "vms", "shared", "text", "lib", "data", "dirty", "read_bytes", "write_bytes",
          "read_chars", "write_chars", "bytes_sent", "bytes_recv", "memory_utilization"}},
        {"count",
         {"read_count", "write_count", "packets_sent", "packets_recv", "errin", "errout", "dropin",
          "dropout"}},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        for (const char *const *pattern = units[i].patterns; *pattern != NULL; pattern++) {
            if (fnmatch(*pattern, column, 0) == 0)
                return units[i].unit;
        }
    }
    return NULL;
}

void pf_mantis_describe_summary(PfRecording *recording)
{
    /* The best-known summaries of Nsight Systems, in the order in which they are shown. */
    static const struct {
        const char *column, *topic;
    } known[] = {
        {"gpu_kernel_summary", "GPU kernels"},
        {"cuda_api_summary", "CUDA calls"},
        {"gpu_mem_time_summary", "time in memory transfers"},
        {"gpu_mem_size_summary", "size of memory transfers"},
        {"os_runtime_summary", "operating system calls"},
    };
    guint rank = 0;

    while (rank < G_N_ELEMENTS(known) && !g_str_equal(recording->column, known[rank].column))
        rank++;
    recording->rank = rank;
    if (rank < G_N_ELEMENTS(known))
        recording->topic = known[rank].topic;
}
