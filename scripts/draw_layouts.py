"""Draw the variants that have a layout: python -m scripts.draw_layouts > docs/images/layouts.svg"""

from collections.abc import Iterator

from kingtut import ALL_VARIANTS, Variant

_HALF_CARD, _LINE = 12, 19
_CARD_WIDTH, _CARD_HEIGHT = 22, 32
_MARGIN, _TITLE = 20, 24
_PAGE_WIDTH = 800


def _variant(variant: Variant) -> Iterator[str]:
    yield f'<text y="12" font-size="14" font-weight="bold">{variant.name}</text>'
    slots = variant.rules.level.layout.slots
    for number, slot in sorted(enumerate(slots), key=lambda each: each[1].y):
        x, y = slot.x * _HALF_CARD, _TITLE + slot.y * _LINE
        fill = "#e4e0d6" if slot.covered_by else "#ffd970"
        yield (
            f'<rect x="{x}" y="{y}" width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="3" '
            f'fill="{fill}" stroke="#555"/>'
            f'<text x="{x + _CARD_WIDTH // 2}" y="{y + 13}" text-anchor="middle">{number}</text>'
        )


def draw() -> str:
    """The layouts side by side, as many to a line as fit, with the exposed cards in gold."""
    parts, left, top, bottom = [], _MARGIN, _MARGIN, 0
    for variant in ALL_VARIANTS.values():
        if variant.rules.layout is None:
            continue
        slots = variant.rules.level.layout.slots
        width = max(slot.x for slot in slots) * _HALF_CARD + _CARD_WIDTH
        height = _TITLE + max(slot.y for slot in slots) * _LINE + _CARD_HEIGHT
        if left + width + _MARGIN > _PAGE_WIDTH:
            left, top = _MARGIN, bottom
        parts += [f'<g transform="translate({left} {top})">', *_variant(variant), "</g>"]
        left, bottom = left + width + 3 * _MARGIN, max(bottom, top + height + _MARGIN)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_PAGE_WIDTH}" height="{bottom}" '
        'font-family="sans-serif" font-size="10">'
    )
    return "\n".join([head, '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>"])


if __name__ == "__main__":
    print(draw())
