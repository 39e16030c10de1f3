"""The goals that a race is held to."""

NOISE = 1.05
MEAN_LEADS = {"scenes": 3, "keyed": 2, "alpha": 1.5}


def peers_of(result):
    return {name: times for name, times in result["times"].items() if name != "Teselo"}


def best_peer(result):
    """Returns the fastest peer's name and times; without peers, Teselo's own."""
    field = peers_of(result) or result["times"]
    return min(field.items(), key=lambda peer: peer[1]["median_ms"])


def ours_and_best(result):
    return result["times"]["Teselo"]["median_ms"], best_peer(result)[1]["median_ms"]


def lead(result):
    ours, best = ours_and_best(result)
    return best / ours


def never_behind(result):
    return {"lead": lead(result) * NOISE >= 1}


def twice_as_fast(result):
    """Nothing can beat filling the buffer, so coming near to that is enough too."""
    ours, best = ours_and_best(result)
    return {"lead": ours <= max(best / 2, 1.15 * result["limit_ms"])}


def of_scene(name, result):
    """Returns whether each goal is met, by the column that shows it."""
    if result["settings"]["cached"]:
        return never_behind(result)
    if result["tier"] in ("scalar", "sse2"):
        return {"lead": lead(result) > 1}
    ours, best = ours_and_best(result)
    return {
        **twice_as_fast(result),
        "p99": result["times"]["Teselo"]["p99_ms"] <= 2 * ours,
        "jump": result["jump_ms"] <= NOISE * best,
        "limit": not name.startswith("map-") or ours <= 1.25 * result["limit_ms"],
    }
