#include <stdlib.h>
#include <strings.h>
#include <sys/auxv.h>
#include <teselo/blit.h>

#include "base/array.h"
#include "blit/kernels.h"

const struct tsl_kernels *tsl_kernels_tier(size_t index, bool *usable)
{
    const struct {
        const struct tsl_kernels *kernels;
        bool usable;
    } tiers[] = {
        { &tsl_kernels_scalar, true },
#if defined(__x86_64__) || defined(__i386__)
        { &tsl_kernels_sse2, __builtin_cpu_supports("sse2") },
        { &tsl_kernels_avx2, __builtin_cpu_supports("avx2") },
        /* VBMI marks the generations whose clock does not drop under 512-bit loads. */
        { &tsl_kernels_avx512, __builtin_cpu_supports("avx512bw") &&
                                   __builtin_cpu_supports("avx512vl") &&
                                   __builtin_cpu_supports("avx512vbmi") },
#elif defined(__aarch64__)
        { &tsl_kernels_neon, true },
#elif defined(__ARM_PCS_VFP)
        { &tsl_kernels_neon, getauxval(AT_HWCAP) & HWCAP_ARM_NEON },
#endif
    };

    if (index >= TSL_COUNT(tiers))
        return nullptr;
    *usable = tiers[index].usable;
    return tiers[index].kernels;
}

const struct tsl_kernels *tsl_kernels_best(void)
{
    const char *const cap = getenv("TESELO_CPU");
    const struct tsl_kernels *best = &tsl_kernels_scalar, *tier;
    bool usable;

    for (size_t i = 0; (tier = tsl_kernels_tier(i, &usable)) && usable; i++) {
        best = tier;
        if (cap && !strcasecmp(cap, tier->name))
            break;
    }
    return best;
}

const char *teselo_cpu_tier(void)
{
    return tsl_kernels_best()->name;
}
