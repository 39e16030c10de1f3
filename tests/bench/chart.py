"""Draws the scenes' results as a bar chart in SVG."""

from xml.sax.saxutils import escape

import goals
import tables

COLORS = {"Teselo": "#d1495b", "SDL2": "#9db4c8", "SDL3": "#4f7cac", "pixman": "#7fa98b",
          "Allegro": "#d9b26f"}
WIDTH, LEFT, RIGHT, TOP = 800, 100, 130, 80
BAR, GAP = 10, 12


def text(x, y, words, style=""):
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words)}</text>'


def box(x, y, width, height, color):
    return f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="{height}" fill="{color}"/>'


def legend(result):
    yield text(12, 22, "Milliseconds a frame; shorter is better", 'font-weight="bold"')
    yield text(12, 40, f"{tables.conditions(result)}, {result['machine']['cpu']}",
               'font-size="11" fill="#555"')
    x = LEFT
    for name in result["times"]:
        yield box(x, 54, BAR, BAR, COLORS[name]) + text(x + 15, 63, name)
        x += 80
    yield box(x + 4, 52, 1.5, BAR + 4, "#222") + text(x + 15, 63, "just filling the buffer")


def bars(name, result, y):
    """Each scene has its own scale, on which its slowest library takes the whole width."""
    height = len(result["times"]) * BAR
    scale = (WIDTH - LEFT - RIGHT) / max(result["limit_ms"],
                                         *(t["median_ms"] for t in result["times"].values()))
    yield text(LEFT - 8, y + height / 2 + 4, name, 'text-anchor="end"')
    yield text(WIDTH - 12, y + height / 2 + 4, f"{goals.lead(result):.1f}×",
               'text-anchor="end" font-weight="bold"')
    for row, (library, times) in enumerate(result["times"].items()):
        length, top = times["median_ms"] * scale, y + row * BAR
        yield box(LEFT, top, length, BAR - 1, COLORS[library])
        yield text(LEFT + length + 4, top + 8, f"{times['median_ms']:.2f}", 'font-size="9"')
    yield box(LEFT + result["limit_ms"] * scale, y - 2, 1.5, height + 3, "#222")


def draw(results):
    first = next(iter(results.values()))
    step = len(first["times"]) * BAR + GAP
    height = TOP + len(results) * step
    parts = [box(0, 0, WIDTH, height, "#fff"), *legend(first),
             text(WIDTH - 12, 63, "against the best", 'text-anchor="end"')]
    for index, (name, result) in enumerate(results.items()):
        parts += bars(name, result, TOP + index * step)
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
            'font-family="sans-serif" font-size="12" fill="#222">\n' + "\n".join(parts)
            + "\n</svg>\n")
