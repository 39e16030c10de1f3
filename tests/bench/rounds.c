#include "bench/rounds.h"

#include "cli/bench/common.h"

constexpr int DEFAULT_FRAMES = 200;
constexpr int ROUND = 25;
/* Frames that are not timed, in which a runner's data returns to the CPU's caches. */
constexpr int WARM_UP = 2;

static enum teselo_status take_turn(struct runner *runner, uint64_t first, int64_t timed,
                                    struct teselo_error *error)
{
    for (int64_t i = 0; i < WARM_UP + timed; i++) {
        double ms;

        TRY(runner->draw(runner->user, first + (uint64_t)i, &ms, error));
        if (i >= WARM_UP)
            TRY(samples_add(&runner->times, ms, error));
    }
    return TESELO_OK;
}

enum teselo_status run_rounds(struct runner *runners, size_t count, unsigned frames,
                              uint64_t *next_frame, struct teselo_error *error)
{
    *next_frame = 1;
    for (int64_t left = frames ? frames : DEFAULT_FRAMES; left > 0; left -= ROUND) {
        for (size_t i = 0; i < count; i++)
            TRY(take_turn(&runners[i], *next_frame, lesser(left, ROUND), error));
        *next_frame += (uint64_t)(WARM_UP + lesser(left, ROUND));
    }
    return TESELO_OK;
}
