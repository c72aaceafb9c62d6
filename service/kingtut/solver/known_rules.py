"""Each engine declares the rules that it knows, and refuses the rest.

An engine that overlooked a rule would answer for another game, and might call that a proof.
"""

from kingtut.rules.fields import all_terms, invalid_rules, json_name
from kingtut.rules.rule_set import Rules


class KnownRules:
    def __init__(self, engine: str, terms: str) -> None:
        """`terms` are words such as `passes`, `win.ALL_CARDS` and `challenge.rank`.

        List a rule once the engine plays it, or if it cannot change the engine's answers.
        """
        self.engine, self.terms = engine, frozenset(terms.split())
        if misspelt := self.terms - all_terms(Rules):
            raise ValueError(f"{engine} lists terms that are no rule: {sorted(misspelt)}.")

    def check(self, rules: Rules) -> None:
        if unknown := rules.level.terms - self.terms:
            raise invalid_rules(
                f"{self.engine} cannot play with {', '.join(sorted(unknown))}.",
                field=json_name(min(unknown).partition(".")[0]),
            )
