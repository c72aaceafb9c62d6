"""Each engine declares the rules that it knows, and refuses the rest.

An engine that overlooked a rule would answer for another game, and might call that a proof.
"""

from kingtut.rules.cards import rank_of
from kingtut.rules.fields import all_terms, invalid_rules, json_name
from kingtut.rules.layout import MAX_COVERS
from kingtut.rules.position import Position
from kingtut.rules.rule_set import Rules
from kingtut.solver import capacity

ONE_TALON = """
    rows decks draw_count passes pairing.NEIGHBORS stock_playable face_down win.ALL_CARDS auto_kings
    cover_pairs layout challenge challenge.rank challenge.count challenge.score challenge.move_limit
"""
"""The terms of a table with one waste and the usual scoring. Never add to these or the next."""
TABLES_AND_SCORING = """
    reserve cells waste_piles scoring scoring.start scoring.removal scoring.card scoring.layout_card
    scoring.rows scoring.move_cost scoring.redeal_cost scoring.win scoring.stock_card
"""


class KnownRules:
    def __init__(self, engine: str, terms: str) -> None:
        """`terms` are words such as `passes`, `win.ALL_CARDS` and `challenge.rank`.

        List a rule once the engine plays it, or if it cannot change the engine's answers.
        """
        self.engine, self.terms = engine, frozenset(terms.split())
        if misspelt := self.terms - all_terms(Rules):
            raise ValueError(f"{engine} lists terms that are no rule: {sorted(misspelt)}.")

    def knows(self, rules: Rules) -> bool:
        return rules.level.terms <= self.terms

    def check(self, rules: Rules) -> None:
        if unknown := rules.level.terms - self.terms:
            raise invalid_rules(
                f"{self.engine} cannot play with {', '.join(sorted(unknown))}.",
                field=json_name(min(unknown).partition(".")[0]),
            )


def check_capacity(position: Position) -> None:
    """Refuse a position that the compiled code has no room for."""
    rules, level = position.rules, position.rules.level
    sizes = (
        ("cards under a card", MAX_COVERS, capacity.COVERS),
        ("slots", max(len(position.slots), rules.slot_count), capacity.SLOTS),
        ("slots", rules.slot_count, len(position.slots)),
        ("ranks", rank_of(max(position.slots + position.talon, default=0)), capacity.RANKS - 1),
        ("rows", len(level.layout.rows), capacity.ROWS),
        ("cards in the stock and the waste", len(position.talon), capacity.TALON),
        ("cards of one rank", level.copies_of_rank, capacity.COPIES),
        ("cards in a draw", rules.draw_count, capacity.PACKET),
        ("points for a win", len(level.scoring.win), capacity.WINS),
        ("cells", rules.cells, capacity.CELLS),
        ("piles", rules.waste_piles, capacity.PILES),
    )
    for what, number, most in sizes:
        if number > most:
            raise invalid_rules(f"The solver has room for {most} {what}, not {number}.")
