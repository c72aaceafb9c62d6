open: &open {position: {houseRules: {rows: 2}, pyramid: [KS, 6H, 7C]}}

cases:
  - name: the variants are public
    needs: [api-key]
    steps:
      - {ListVariants: {}, key: none}
      - {ListVariants: {}, key: wrong}

  - name: dealing needs a key
    needs: [api-key]
    steps:
      - {NewGame: {}, key: none, refused: API_KEY_REQUIRED}
      - {NewGame: {}, key: wrong, refused: API_KEY_REQUIRED}
      # The key is judged before the request.
      - {NewGame: {variant: klondike}, key: none, refused: API_KEY_REQUIRED}

  - name: a sealed state alone authorises play, and an open one does not
    needs: [api-key]
    steps:
      - NewGame: {number: "1"}
      - {$method: {state: $game.state}, key: none}
      - {$method: {state: $game.state}, key: wrong, refused: API_KEY_REQUIRED}
      - {$method: {state: *open}, key: none, refused: API_KEY_REQUIRED}
    each: &playing
      GetGame: {method: GetGame}
      ApplyMoves: {method: ApplyMoves}
      Hint: {method: Hint}

  - name: analysis needs a key
    needs: [api-key]
    steps:
      - NewGame: {number: "1", assistance: ASSISTANCE_FULL}
      - {$method: {state: $game.state}, key: none, refused: API_KEY_REQUIRED}
    each: &analysing
      Solve: {method: Solve}
      RateMoves: {method: RateMoves}
      ReviewGame: {method: ReviewGame}

  - name: a state stays its tenant's, also after a move without a key
    needs: [other-api-key]
    steps:
      - NewGame: {number: "1", assistance: ASSISTANCE_FULL}
      - {ApplyMoves: {state: $game.state, moves: !moves draw}, key: none}
      - {$method: {state: $game.state}, key: other, refused: INVALID_STATE}
    each: {<<: [*playing, *analysing]}

  - name: each tenant has its own daily deal
    needs: [other-api-key, daily]
    steps:
      - NewGame: {daily: {date: "2024-02-29"}}
      - NewGame: {daily: {date: "2024-02-29"}}
        key: other
        expect: {game: {table: {pyramid: !none-of [$game.table.pyramid]}}}
