"""Markdown tables, which are written a row at a time and line up on a terminal too."""

from statistics import geometric_mean

import goals

MEGABYTE = 1e6


def conditions(result):
    settings = result["settings"]
    return (f"{settings['width']}×{settings['height']} {settings['format']}, "
            f"{settings['buffers']} {'hot' if settings['cached'] else 'cold'} buffers, "
            f"threads: {settings['threads']}, seed {settings['seed']}, {result['tier']}")


def four_digits(number):
    return f"{number:.4g}" if number < 1000 else f"{number:.0f}"


class Table:
    """A subclass gives a caption, and rows that map each column's heading to its text."""

    # Other columns hold figures.
    TEXT_WIDTHS = {"": 24, "best peer": 22, "missed": 8, "what": 68, "unit": 6, "goal": 20}

    def __init__(self, title, say):
        self.title, self.say = title, say
        self.results, self.left_out, self.notes = {}, {}, []

    def line(self, row):
        self.say("| " + " | ".join(text.ljust(self.TEXT_WIDTHS[heading])
                                   if heading in self.TEXT_WIDTHS else text.rjust(8)
                                   for heading, text in row.items()) + " |")

    def head(self, row, result):
        self.say(f"\n## {self.title}\n\n{self.caption(result)}\n")
        self.line({heading: heading for heading in row})
        self.line({heading: "-" * self.TEXT_WIDTHS[heading] if heading in self.TEXT_WIDTHS
                   else "-------:" for heading in row})

    def add(self, name, result):
        if "skipped" in result:
            self.left_out.setdefault(result["skipped"], []).append(name)
            return
        rows = [{"": name, **row} for row in self.rows(name, result)]
        if not self.results:
            self.head(rows[0], result)
        self.results[name] = result
        for row in rows:
            self.line(row)

    def finish(self):
        self.notes += [f"Left out, as {reason}: {', '.join(names)}."
                       for reason, names in self.left_out.items()]
        if self.notes:
            self.say("\n" + "\n".join("- " + note for note in self.notes))


def mean_lead(label, results, goal=None):
    leads = [goals.lead(result) for result in results]
    mean = geometric_mean(leads)
    verdict = f" (goal {goal}×: {'met' if mean >= goal else 'MISSED'})" if goal else ""
    return f"{label}: geometric mean {mean:.2f}×{verdict}, least {min(leads):.2f}×."


class Races(Table):
    """Teselo beside the peers. A subclass gives the unit, Teselo's own columns and the goals."""

    def figure(self, _, ms):
        return f"{ms:.3f}"

    def rows(self, name, result):
        best, times = goals.best_peer(result)
        self.notes += [f"{name}: a mode was dropped: {why}." for why in result["rejected"]]
        yield {
            "Teselo": self.figure(result, result["times"]["Teselo"]["median_ms"]),
            **self.own_columns(result),
            "limit": self.figure(result, result["limit_ms"]),
            **{peer: self.figure(result, theirs["median_ms"])
               for peer, theirs in goals.peers_of(result).items()},
            "lead": f"{goals.lead(result):.2f}×",
            "best peer": f"{best} {times['mode']}",
            "missed": ", ".join(goal for goal, met in self.judge(name, result).items() if not met),
        }

    def finish(self):
        if self.results:
            self.notes.insert(0, mean_lead("Lead", self.results.values()))
        super().finish()


class Scenes(Races):
    judge = staticmethod(goals.of_scene)

    def caption(self, result):
        return f"Milliseconds a frame: {conditions(result)}."

    def own_columns(self, result):
        return {"p99": self.figure(result, result["times"]["Teselo"]["p99_ms"]),
                "jump": self.figure(result, result["jump_ms"])}


class Corpus(Scenes):
    TEXT_WIDTHS = {**Table.TEXT_WIDTHS, "": 44}

    def caption(self, result):
        return super().caption(result) + " A map smaller than the view is repeated to cover it."


class Zooms(Scenes):
    def judge(self, _, result):
        return goals.twice_as_fast(result)


class Blits(Races):
    def caption(self, result):
        return f"Nanoseconds a blit: {result['settings']['format']}, {result['tier']}."

    def figure(self, result, ms):
        return f"{ms * 1e6 / result['blits']:.1f}"

    def own_columns(self, _):
        return {}

    def judge(self, _, result):
        return goals.never_behind(result)

    def finish(self):
        for kind in "alpha", "keyed", "opaque":
            if results := [result for name, result in self.results.items() if kind in name]:
                goal = goals.MEAN_LEADS.get(kind)
                self.notes.insert(0, mean_lead(f"Lead, {kind}", results, goal))
        super().finish()


class Starts(Table):
    def caption(self, result):
        return f"Teselo alone, with its peak memory beyond the buffers: {conditions(result)}."

    def rows(self, _, result):
        scene, = result["results"]
        memory = result["peak_memory_bytes"] - result["settings"]["buffer_bytes"]
        yield {"load ms": f"{scene['load_ms']:.1f}", "first ms": f"{scene['first_frame_ms']:.2f}",
               "MB": f"{memory / MEGABYTE:.1f}"}


class Studies(Table):
    TEXT_WIDTHS = {**Table.TEXT_WIDTHS, "": 9}

    def caption(self, _):
        return "The goal is for the ratio where there is one, and otherwise for the measurement."

    def rows(self, _, result):
        for finding in result["findings"]:
            measured, against, goal = finding["measured"], finding["against"], finding["goal"]
            figure = measured / against if against else measured
            yield {
                "what": finding["label"],
                "measured": four_digits(measured),
                "against": four_digits(against) if against else "",
                "unit": finding["unit"],
                "ratio": f"{figure:.3f}" if against else "",
                "goal": f"≤ {goal:g}: {'met' if figure <= goal else 'MISSED'}",
            }
