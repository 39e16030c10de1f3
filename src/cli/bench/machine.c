#include "cli/bench/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <teselo/base.h>
#include <unistd.h>

#define FIRST_CPU "/sys/devices/system/cpu/cpu0/"

#ifdef __clang__
#define COMPILER "clang " __clang_version__
#else
#define COMPILER "gcc " __VERSION__
#endif

constexpr int MAX_CACHES = 8;
/* Many ARM boards do not report their caches, and few have a larger one. */
constexpr int ASSUMED_CACHE = 4 << 20;

/* Copies what follows key and its colon on the first line that starts with key, if there is one. */
static bool read_field(char value[MACHINE_TEXT_SIZE], const char *path, const char *key)
{
    FILE *file = fopen(path, "re");
    char line[MACHINE_TEXT_SIZE];
    bool found = false;

    if (!file)
        return false;
    while (!found && fgets(line, sizeof(line), file))
        found = strncmp(line, key, strlen(key)) == 0;
    fclose(file);
    if (found) {
        const char *rest = line + strlen(key);

        *strchrnul(line, '\n') = '\0';
        teselo_text_escape(value, MACHINE_TEXT_SIZE, rest + strspn(rest, " \t:"));
    }
    return found;
}

/* A field that counts in units of 1024 bytes, as bytes; 0 if there is none. */
static uint64_t read_size(const char *path, const char *key)
{
    char value[MACHINE_TEXT_SIZE];

    return read_field(value, path, key) ? strtoull(value, nullptr, 10) * 1024 : 0;
}

struct machine machine_describe(void)
{
    struct machine machine = { "unknown", "unknown", COMPILER, sysconf(_SC_NPROCESSORS_ONLN) };

    if (!read_field(machine.cpu, "/proc/device-tree/model", ""))
        read_field(machine.cpu, "/proc/cpuinfo", "model name");
    read_field(machine.governor, FIRST_CPU "cpufreq/scaling_governor", "");
    return machine;
}

uint64_t machine_last_cache(void)
{
    uint64_t largest = 0;

    for (int i = 0; i < MAX_CACHES; i++) {
        char path[MACHINE_TEXT_SIZE];

        snprintf(path, sizeof(path), FIRST_CPU "cache/index%d/size", i);

        const uint64_t size = read_size(path, "");

        if (size > largest)
            largest = size;
    }
    return largest ? largest : ASSUMED_CACHE;
}

uint64_t machine_free_memory(void)
{
    const uint64_t available = read_size("/proc/meminfo", "MemAvailable");

    return available ? available
                     : (uint64_t)sysconf(_SC_AVPHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
}

uint64_t process_memory(void)
{
    return read_size("/proc/self/status", "VmRSS");
}

uint64_t process_peak_memory(void)
{
    return read_size("/proc/self/status", "VmHWM");
}
