"""Turns lines of `kingtut simulate --json` into the table and the chart of docs/deals.md.

python -m bench.chart docs/images/win-rates.svg < results.jsonl
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from kingtut import find_variant
from kingtut.cli.simulate import WinRate

_COLOURS = {"perfect": "#1f5fa8", "tips": "#e08a00", "random": "#4f9d8b", "undecided": "#c4c9d0"}
_QUOTED_RATE = 0.2
_WIDTH, _LEFT, _SPAN = 800, 130, 600
_TOP, _BAR, _GROUP = 76, 16, 72

Results = dict[str, list[WinRate]]


def table(results: Results) -> Iterator[str]:
    yield "| Variant | Deals | Perfect play | Undecided | Following tips | Random play |"
    yield "|---|---:|---:|---:|---:|---:|"
    for variant, rates in results.items():
        cells = [f"{r.rate:.1%} ({100 * r.low:.1f}–{100 * r.high:.1f})" for r in rates]
        cells.insert(1, f"{rates[0].undecided:,}")
        yield f"| `{variant}` | {_deals(rates[0]):,} | {' | '.join(cells)} |"


def chart(results: Results) -> Iterator[str]:
    bottom = _TOP + _GROUP * len(results) - 12
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {bottom + 32}" role="img" '
        'font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#222">'
    )
    yield "<title>Deals won, by variant and player</title>"
    yield '<rect width="100%" height="100%" fill="#fff"/>'
    yield _text(_LEFT, 26, "Deals won, with 95% confidence intervals", 'font-size="17"')
    for index, (name, colour) in enumerate(_COLOURS.items()):
        left = _LEFT + 100 * index
        yield f'<rect x="{left}" y="42" width="12" height="12" fill="{colour}"/>'
        yield _text(left + 17, 53, name)
    for step in range(6):
        yield f'<path d="M{_x(step / 5)} {_TOP - 8}V{bottom}" stroke="#e6e6e6"/>'
        yield _text(_x(step / 5), bottom + 18, f"{step / 5:.0%}", 'text-anchor="middle"')
    for index, (variant, rates) in enumerate(results.items()):
        top = _TOP + _GROUP * index
        yield _text(_LEFT - 10, top + 30, find_variant(variant).name, 'text-anchor="end"')
        for row, rate in enumerate(rates):
            yield from _bar(rate, top + row * (_BAR + 2))
        if variant == "king-tut":
            x = _x(_QUOTED_RATE)
            yield f'<path d="M{x} {top - 6}v62" stroke="#b3261e" stroke-width="2"/>'
            yield _text(x + 7, top + 40, f"often quoted: {_QUOTED_RATE:.0%}", 'fill="#b3261e"')
    yield "</svg>"


def _bar(rate: WinRate, y: int) -> Iterator[str]:
    for name, count in (("undecided", rate.won + rate.undecided), (rate.player, rate.won)):
        width = _SPAN * count / _deals(rate)
        fill = _COLOURS[name]
        yield f'<rect x="{_LEFT}" y="{y}" width="{width:.1f}" height="{_BAR}" fill="{fill}"/>'
    low, high = _x(rate.low), _x(rate.high)
    yield f'<path d="M{low} {y + 4}v8m0 -4H{high}m0 -4v8" stroke="#111" fill="none"/>'
    yield _text(high + 6, y + 13, f"{rate.rate:.1%}")


def _deals(rate: WinRate) -> int:
    return rate.won + rate.lost + rate.undecided


def _x(share: float) -> float:
    return round(_LEFT + _SPAN * share, 1)


def _text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" {style}>{words}</text>'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("svg", type=Path, help="where to write the chart")
    path = parser.parse_args().svg
    results = {
        line["variant"]: [WinRate(**player) for player in line["players"]]
        for line in map(json.loads, sys.stdin)
    }
    path.write_text("\n".join(chart(results)) + "\n")
    print(*table(results), sep="\n")


if __name__ == "__main__":
    main()
