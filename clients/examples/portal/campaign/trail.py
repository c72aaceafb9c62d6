"""One player's way through the levels, as the map shows it."""

from typing import NamedTuple

from portal.campaign.levels import Chapter
from portal.campaign.records import Level, Records

# With two unwon levels open, one hard deal does not bar the way.
_UNWON_LEVELS_OPEN = 2


class Stop(NamedTuple):
    number: int
    chapter: Chapter
    level: Level | None
    """None until the level is rated, since only that decides which comes here."""
    stars: int
    is_reached: bool

    @property
    def is_open(self) -> bool:
        return self.is_reached and self.level is not None


def trail_of(records: Records, chapters: list[Chapter], player: str) -> list[Stop]:
    rated, stars_by_seed = records.levels(), records.stars_of(player)
    trail: list[Stop] = []
    unwon = 0
    for chapter in chapters:
        for level in _in_order(chapter, rated):
            stars = stars_by_seed.get(level.seed, 0) if level else 0
            is_reached = stars > 0 or unwon < _UNWON_LEVELS_OPEN
            trail.append(Stop(len(trail) + 1, chapter, level, stars, is_reached))
            unwon += stars == 0
    return trail


def chapter_to_rate(trail: list[Stop]) -> Chapter | None:
    return next((stop.chapter for stop in trail if stop.is_reached and not stop.level), None)


def _in_order(chapter: Chapter, rated: dict[str, Level]) -> list[Level | None]:
    deals = chapter.deals.values()
    levels = [level for level in rated.values() if level.deal in deals]
    return [*levels, *[None] * (len(deals) - len(levels))]
