/* Seeded randomness in whole numbers, so that every machine makes the same scenes. */
#ifndef TESELO_CLI_BENCH_NOISE_H
#define TESELO_CLI_BENCH_NOISE_H

#include <stdint.h>

/* Random bits that depend on nothing but the arguments. They serve as a seed too. */
static inline uint32_t noise_bits(uint32_t seed, int32_t x, int32_t y)
{
    uint32_t bits = seed * 0x9e3779b1U + (uint32_t)x * 0x85ebca77U + (uint32_t)y * 0xc2b2ae3dU;

    bits = (bits ^ bits >> 16) * 0x7feb352dU;
    bits = (bits ^ bits >> 15) * 0x846ca68bU;
    return bits ^ bits >> 16;
}

/* From 0 to count - 1. */
static inline int32_t noise_below(uint32_t seed, int32_t x, int32_t y, int32_t count)
{
    return (int32_t)((uint64_t)noise_bits(seed, x, y) * (uint32_t)count >> 32);
}

/* The value at (x, y) in a square with these at its corners: the top two, then the bottom two. */
static inline int32_t noise_between(const int32_t corners[4], int32_t x, int32_t y, int32_t side)
{
    const int32_t top = corners[0] * (side - x) + corners[1] * x;
    const int32_t bottom = corners[2] * (side - x) + corners[3] * x;

    return (top * (side - y) + bottom * y) / (side * side);
}

/* From 0 to 255, in hills and hollows about `period` across. x and y are not negative. */
static inline int32_t noise_smooth(uint32_t seed, int32_t x, int32_t y, int32_t period)
{
    int32_t corners[4];

    for (int32_t i = 0; i < 4; i++)
        corners[i] = noise_below(seed, x / period + i % 2, y / period + i / 2, 256);
    return noise_between(corners, x % period, y % period, period);
}

#endif
