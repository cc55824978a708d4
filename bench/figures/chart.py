"""Draws the time for one problem of each kind."""

import pygal

from figures.table import duration

BAR_HEIGHT = 26
DECADES = {1e-6: "1 µs", 1e-5: "10 µs", 1e-4: "100 µs", 1e-3: "1 ms", 1e-2: "10 ms", 0.1: "100 ms",
           1: "1 s", 10: "10 s", 100: "100 s"}


def chart_of(bars: dict[str, float]) -> str:
    """Returns an SVG image that needs no script. `bars` gives seconds by label."""
    style = pygal.style.Style(background="white", foreground="#222", foreground_subtle="#bbb",
                              colors=["#3572b0"], opacity=1, font_family="sans-serif",
                              label_font_size=13, major_label_font_size=13, title_font_size=16)
    chart = pygal.HorizontalBar(
        title="Time to prove one solution optimal, on two threads", style=style, js=[],
        logarithmic=True, range=(min(DECADES), max(DECADES)), zero=min(DECADES), show_legend=False,
        width=860, height=110 + BAR_HEIGHT * len(bars), margin_right=40, truncate_label=-1,
        no_prefix=True)
    # The chart draws its first bar at the bottom.
    slowest_first = sorted(bars.items(), key=lambda bar: -bar[1])
    chart.x_labels = [f"{label}: {duration(seconds)}" for label, seconds in slowest_first]
    chart.y_labels = [{"value": seconds, "label": label} for seconds, label in DECADES.items()]
    chart.add("", [seconds for _, seconds in slowest_first])
    return str(chart.render(is_unicode=True))
