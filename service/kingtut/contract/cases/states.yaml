good: &good {houseRules: {rows: 2}, pyramid: [KS, 6H, 7C]}

cases:
  - name: a changed token does not open
    steps:
      - NewGame: {number: "1"}
      - GetGame: {state: {sealed: !altered $game.state.sealed}}
        refused: INVALID_STATE
      - GetGame: {state: {sealed: !halved $game.state.sealed}}
        refused: INVALID_STATE
      - GetGame: {state: {sealed: !join [$game.state.sealed, AAAA]}}
        refused: INVALID_STATE
      - GetGame: {state: {sealed: ""}}
        refused: INVALID_STATE
      # The state is judged before the moves.
      - ApplyMoves: {state: {sealed: not a token ♠}, moves: [{}]}
        refused: {reason: INVALID_STATE, moveIndex: null}

  - name: every call checks its state
    steps:
      - $method: {}
        refused: INVALID_REQUEST
      - $method: {state: {sealed: AAAA}}
        refused: INVALID_STATE
      - $method: {state: {position: {pyramid: [KS]}}}
        refused: INVALID_POSITION
    each:
      GetGame: {method: GetGame}
      ApplyMoves: {method: ApplyMoves}
      Solve: {method: Solve}
      Hint: {method: Hint}
      RateMoves: {method: RateMoves}
      ReviewGame: {method: ReviewGame}

  - name: an inconsistent position
    steps:
      - GetGame: {state: {position: $position}}
        refused: INVALID_POSITION
    each:
      too few slots: {position: {<<: *good, pyramid: [6H, 7C]}}
      no such card: {position: {<<: *good, pyramid: [KX, 6H, 7C]}}
      a card twice: {position: {<<: *good, stock: [KS]}}
      a gap under cards: {position: {<<: *good, pyramid: ["", 6H, 7C]}}
      a card with no partner: {position: {<<: *good, waste: [5D]}}
      no neighbor left:
        position: {<<: *good, variant: cheops, pyramid: [AS, 3H, 2C], stock: [2D, 2H, 2S]}
      past the last pass: {position: {<<: *good, variant: pyramid, passNumber: 4}}
      negative pass: {position: {<<: *good, passNumber: -1}}
      negative move count: {position: {<<: *good, moveCount: -1}}

  - name: a position's variant and rules are checked
    steps:
      - GetGame: {state: {position: {<<: *good, variant: klondike}}}
        refused: UNKNOWN_VARIANT
      - GetGame: {state: {position: {<<: *good, houseRules: {rows: 2, decks: 0}}}}
        refused: INVALID_RULES

  - name: the score follows from the position alone
    steps:
      # Gone are 23 pairs and 3 kings, and no row.
      - GetGame: {state: {position: *good}}
        expect: {game: {score: 130, table: {discardCount: 49}, assistance: ASSISTANCE_FULL}}

  - name: an open state carries the whole game
    steps:
      - ApplyMoves:
          state: {position: {<<: *good, variant: pyramid, waste: [5D, 8D], moveCount: 10}}
          moves: !moves redeal draw
        expect:
          game:
            state:
              position:
                variant: pyramid
                houseRules: {rows: 2}
                pyramid: [KS, 6H, 7C]
                stock: [8D]
                waste: [5D]
                passNumber: 2
                moveCount: 12

  - name: automatic kings leave as a position is read
    steps:
      - GetGame:
          state: {position: {houseRules: {rows: 2, autoKings: true}, pyramid: [6H, KS, 7C]}}
        expect: {game: {table: {pyramid: [6H, "", 7C]}, moveCount: 0}}

  # The two decks agree only in the bottom row and in the stock's first three cards.
  - name: no answer tells an unseen card
    steps:
      - NewGame:
          variant: dark-pyramid
          deck: >-
            JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH
            4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H
        expect: {game: {table: {pyramid: !starts ["??"], stockTop: 4H}}}
        keep: one
      - NewGame:
          variant: dark-pyramid
          deck: >-
            7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H AS AH 3C 4C 5C TS QH
            4H AC 4D JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS
        expect: {game: !anonymous $one.game, events: $one.events}
        keep: two
      - ApplyMoves: {state: $one.game.state, moves: !moves draw draw}
        keep: moved
      - ApplyMoves: {state: $two.game.state, moves: !moves draw draw}
        expect: {game: !anonymous $moved.game, events: $moved.events}
      # Slots 2 and 24 total 13 in the first deck alone.
      - ApplyMoves: {state: $one.game.state, moves: !moves 2+24}
        refused: CARD_COVERED
        keep: refusal
      - ApplyMoves: {state: $two.game.state, moves: !moves 2+24}
        refused: $refusal
      - Hint: {state: $one.game.state}
        keep: hint
      - Hint: {state: $two.game.state}
        expect: {move: $hint.move, reason: $hint.reason}
