"""The plot of latency against load."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter


def plot_latency(points: list[tuple[int, float, float]], path: Path) -> None:
    """`points` are moves a second, with the p50 and the p99 in milliseconds."""
    rates, p50, p99 = zip(*points, strict=True)
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.plot(rates, p99, "o-", color="#c2410c", label="p99")
    axes.plot(rates, p50, "o-", color="#1d4ed8", label="p50")
    axes.set(xlabel="Moves a second", ylabel="Milliseconds to the opponent", yscale="log")
    axes.set_title("One server process with 10,000 connections", loc="left")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.set_xlim(left=0)
    axes.set_ylim(bottom=1)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.3)
    axes.legend(frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "noughts"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
