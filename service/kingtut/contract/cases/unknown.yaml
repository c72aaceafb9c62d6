# Open positions with "??". The ace, the queen and the king of spades are all that has not left.
since: "1.2"
removed: &removed !cards >-
  AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AD 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD
  AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH 2S 3S 4S 5S 6S 7S 8S 9S TS JS
stock: &stock {houseRules: {rows: 1, drawCount: 1}, pyramid: [QS], stock: ["??", "??"], removed: *removed}
named: &named {<<: *stock, stock: [AS, KS]}

cases:
  - name: moves are rated over every arrangement
    steps:
      - RateMoves: {state: {position: $position}, timeLimit: 20s}
        expect:
          arrangements: 2
          ratings: [{move: !move draw, verdict: $verdict, winnableIn: $wins}]
    each:
      won in both: {position: *stock, verdict: VERDICT_WINNABLE, wins: 2}
      won in one:
        position: {<<: *stock, houseRules: {rows: 1, drawCount: 1, challenge: {moveLimit: 2}}}
        verdict: VERDICT_UNKNOWN
        wins: 1
      won in neither:
        position: {<<: *stock, houseRules: {rows: 1, drawCount: 1, challenge: {moveLimit: 1}}}
        verdict: VERDICT_UNWINNABLE
        wins: 0

  - name: a position without unknown cards has no counts, and its state no removed cards
    steps:
      - RateMoves: {state: {position: *named}}
        expect: {arrangements: null, ratings: [{verdict: VERDICT_WINNABLE, winnableIn: null}]}
      - GetGame: {state: {position: *named}}
        expect: {game: {state: {position: {removed: !one-of [null, []]}}}}

  - name: a hint is a legal move
    steps:
      - Hint: {state: {position: $position}}
        expect: {move: !one-of $legal}
    each:
      in the stock: {position: *stock, legal: !moves draw}
      in a covered slot:
        position: {houseRules: {layout: a/a}, pyramid: ["??", KS], stock: ["??"], removed: *removed}
        legal: !moves 1 draw

  - name: no other call takes unknown cards
    steps:
      - $method: {state: {position: *stock}}
        refused: &elsewhere {reason: INVALID_POSITION, message: !matches 'Hint.*RateMoves'}
    each:
      GetGame: {method: GetGame}
      ApplyMoves: {method: ApplyMoves}
      Solve: {method: Solve}
      ReviewGame: {method: ReviewGame}
      RateDeal: {method: RateDeal}

  - name: a copy does not take unknown cards
    steps:
      - {NewGame: {sameDealAs: {position: *stock}}, refused: *elsewhere}

  - name: the unknown cards must be those that appear nowhere
    steps:
      - {Hint: {state: {position: $position}}, refused: INVALID_POSITION}
      - {RateMoves: {state: {position: $position}}, refused: INVALID_POSITION}
    each:
      no removed cards: {position: {<<: *stock, removed: []}}
      too many: {position: {<<: *stock, stock: ["??", "??", "??"]}}
      too few: {position: {<<: *stock, stock: ["??"]}}
      in an exposed slot: {position: {<<: *stock, pyramid: ["??"]}}
      in the waste: {position: {<<: *stock, stock: ["??"], waste: ["??"]}}
      on top of a playable stock: {position: {<<: *stock, houseRules: {rows: 1, stockPlayable: true}}}

  - name: removed cards must agree with the table
    steps:
      - {GetGame: {state: {position: $position}}, refused: INVALID_POSITION}
      - {Hint: {state: {position: $position}}, refused: INVALID_POSITION}
    each:
      one is on the table: {position: {<<: *named, stock: [AS, KS, KH]}}
      some are missing: {position: {<<: *named, removed: [KH]}}
      one is no card: {position: {<<: *named, removed: [XX]}}
      far too many: {position: {<<: *named, removed: !times [[KH], 1000]}}
