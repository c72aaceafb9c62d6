since: "1.2"

# With one row, deal 1 is the jack of diamonds alone; the first draw turns up a two.
one_move: &one_move {number: "1", houseRules: {rows: 1, drawCount: 1, challenge: {moveLimit: 1}}}

cases:
  - name: a seed has one deal, and it can be won
    needs: [daily]
    steps:
      - NewGame: {seed: level-17, playerId: first}
        expect: {game: {deal: &seeded {kind: DEAL_KIND_SEEDED, seed: level-17, number: "", date: ""}}}
      - NewGame: {seed: level-17, open: true, winnable: true}
        expect: {game: {table: $game.table, deal: *seeded}}
      - NewGame: {seed: level-17, assistance: ASSISTANCE_FULL}
        expect: {game: {table: $game.table, extended: null}}
      - {NewGame: {sameDealAs: $game.state}, expect: {game: {table: $game.table, deal: *seeded}}}
      - {Solve: {state: $game.state, timeLimit: 20s}, keep: solution}
      - ApplyMoves: {state: $game.state, moves: $solution.moves}
        expect: {game: {status: STATUS_WON, deal: *seeded}}
      - {receipt: $game.receipt, expect: {deal: *seeded, extended: null}}

  - name: other cards than those of a seed
    needs: [daily]
    steps:
      - NewGame: {seed: "2024-02-29"}
      - {NewGame: $other, expect: {game: {table: {pyramid: !none-of [$game.table.pyramid]}}}}
    each:
      another seed: {other: {seed: "2024-02-29 "}}
      a move limit: {other: {seed: "2024-02-29", houseRules: {challenge: {moveLimit: 99}}}}
      that day's deal: {other: {daily: {date: "2024-02-29"}}}

  - name: each tenant has its own seeded deals
    needs: [other-api-key, daily]
    steps:
      - NewGame: {seed: level-17}
      - NewGame: {seed: level-17}
        key: other
        expect: {game: {table: {pyramid: !none-of [$game.table.pyramid]}}}

  - name: a seed takes 1 to 128 bytes, and picks the deal alone
    needs: [daily]
    steps:
      - NewGame: {seed: !times [é, 64], houseRules: {rows: 2}}
      - {NewGame: {seed: !times [é, 65]}, refused: {reason: INVALID_REQUEST, field: seed}}
      - {NewGame: {seed: ""}, refused: {reason: INVALID_REQUEST, field: seed}}
      - {NewGame: {seed: level-17, fair: true}, refused: INVALID_REQUEST}
      - {NewGame: {seed: level-17, difficulty: DIFFICULTY_EASY}, refused: INVALID_REQUEST}
      - {NewGame: {}, expect: {game: {deal: {seed: null}}}}

  - name: a seed needs the daily secret
    needs: [no-daily]
    steps:
      - {NewGame: {seed: level-17}, refused: DAILY_NOT_CONFIGURED}

  - name: a game that is out of moves goes on with more, and its receipt says so
    needs: [as-tenant]
    steps:
      - NewGame: {number: "1", houseRules: {rows: 1, drawCount: 1, challenge: {moveLimit: 6}}}
        keep: roomy
      - NewGame: *one_move
      - ApplyMoves: {state: $game.state, moves: !moves draw}
        expect: {game: {status: STATUS_LOST, extended: null}}
      - ExtendGame: {state: $game.state, moveLimit: 6}
        expect:
          slots: $roomy.slots
          ruleSentences: $roomy.ruleSentences
          rulePhrases: $roomy.rulePhrases
          game:
            id: $game.id
            table: $game.table
            status: STATUS_PLAYING
            loss: null
            rules: $roomy.game.rules
            progress: {movesLeft: 5}
            extended: true
      - ApplyMoves: {state: $game.state, moves: !moves 0+waste}
        key: none
        expect: {game: {status: STATUS_WON, extended: true}}
      - {receipt: $game.receipt, expect: {jti: $game.id, rules: $roomy.game.rules, extended: true}}
      - {ExtendGame: {state: $game.state, moveLimit: 7}, refused: GAME_OVER}

  - name: a game that is stuck on its last pass goes on with another
    needs: [as-tenant]
    steps:
      - NewGame: {number: "1", houseRules: {passes: 1}}
      - ApplyMoves: {state: $game.state, moves: !moves 21+27 23+26 draw draw draw draw draw draw draw draw}
        expect: {game: {status: STATUS_STUCK}}
      - ExtendGame: {state: $game.state, passes: 2}
        expect: {game: {status: STATUS_PLAYING, rules: {passes: 2}, legalMoves: !moves redeal}}

  - name: a game whose time is up goes on with more, and its clock still runs from the deal
    needs: [as-tenant]
    steps:
      - {NewGame: {number: "1", houseRules: {rows: 1, drawCount: 1}, timeAllowed: 1s}, keep: dealt}
      - repeat: [{wait: 1.1}, {GetGame: {state: $game.state}}]
        until: {game: {status: STATUS_LOST}}
        at_most: 5
      - ExtendGame: {state: $game.state, expiresAt: !later [$game.clock.expiresAt, 3600]}
        expect:
          game:
            status: STATUS_PLAYING
            clock: {dealtAt: $game.clock.dealtAt, remaining: !matches '^3[56]\d\d[.s]'}
      - ApplyMoves: {state: $game.state, moves: !moves draw 0+waste}
      - {receipt: $game.receipt, expect: {elapsedMs: !between [1000, 3601000], extended: true}}
      - {GetGame: {state: $dealt.game.state}, expect: {game: {loss: LOSS_TIME_UP, extended: null}}}

  - name: a copy of an extended game is extended
    needs: [as-tenant]
    steps:
      - NewGame: *one_move
      - ExtendGame: {state: $game.state, moveLimit: 2}
      - {NewGame: {sameDealAs: $game.state}, expect: {game: {rules: $game.rules, extended: true}}}

  - name: a daily game can be extended
    needs: [as-tenant, daily]
    steps:
      - NewGame: {daily: {}, houseRules: {rows: 2, passes: 1}}
      - ExtendGame: {state: $game.state, passes: 2}
        expect: {game: {deal: $game.deal, table: $game.table, extended: true}}

  - name: a limit that cannot be raised to that
    needs: [as-tenant]
    steps:
      - NewGame: $deal
      - {ExtendGame: {state: $game.state, $limit: $to}, refused: {reason: INVALID_REQUEST, field: $limit}}
    each:
      no move limit: {deal: {}, limit: moveLimit, to: 50}
      the same moves: {deal: *one_move, limit: moveLimit, to: 1}
      too many moves: {deal: *one_move, limit: moveLimit, to: 2001}
      no limit on passes: {deal: {}, limit: passes, to: 5}
      the same passes: {deal: {variant: pyramid}, limit: passes, to: 3}
      endless passes: {deal: {variant: pyramid}, limit: passes, to: 0}
      too many passes: {deal: {variant: pyramid}, limit: passes, to: 101}
      too many passes for piles: {deal: {variant: apophis}, limit: passes, to: 11}
      no clock: {deal: {}, limit: expiresAt, to: "2999-01-01T00:00:00Z"}
      an earlier end: {deal: {timeAllowed: 60s}, limit: expiresAt, to: "2001-01-01T00:00:00Z"}
      over a year: {deal: {timeAllowed: 60s}, limit: expiresAt, to: "2999-01-01T00:00:00Z"}

  - name: ExtendGame needs a limit, and a sealed state that opens
    steps:
      - NewGame: *one_move
      - {ExtendGame: {state: $game.state}, refused: INVALID_REQUEST}
      - {ExtendGame: {state: {sealed: !altered $game.state.sealed}, moveLimit: 2}, refused: INVALID_STATE}
      - {ExtendGame: {moveLimit: 2}, refused: INVALID_REQUEST}
      - NewGame: {<<: *one_move, open: true}
      - {ExtendGame: {state: $game.state, moveLimit: 2}, refused: INVALID_REQUEST}

  - name: a copy may have less help, which its receipt states
    needs: [as-tenant]
    steps:
      - {NewGame: {number: "1", houseRules: {rows: 1, drawCount: 1}, assistance: ASSISTANCE_FULL}, keep: first}
      - NewGame: {sameDealAs: $game.state, assistance: ASSISTANCE_NONE}
        expect: {game: {table: $game.table, assistance: ASSISTANCE_NONE, extended: null}}
      - {Hint: {state: $game.state}, refused: ASSISTANCE_NOT_ALLOWED}
      - {NewGame: {sameDealAs: $game.state, assistance: ASSISTANCE_HINTS}, refused: INVALID_REQUEST}
      - ApplyMoves: {state: $game.state, moves: !moves draw 0+waste}
      - {receipt: $game.receipt, expect: {assistance: ASSISTANCE_NONE, deal: {copyOf: $first.game.id}}}

  - name: a copy may name the help that it has anyway
    steps:
      - NewGame: {}
      - NewGame: {sameDealAs: $game.state, assistance: ASSISTANCE_HINTS}
        expect: {game: {assistance: ASSISTANCE_HINTS}}

  - name: only its tenant extends a game, or copies it with less help
    needs: [other-api-key]
    steps:
      - NewGame: *one_move
      - {ExtendGame: &more {state: $game.state, moveLimit: 2}, key: none, refused: API_KEY_REQUIRED}
      - {ExtendGame: *more, key: other, refused: ASSISTANCE_NOT_ALLOWED}
      - NewGame: {sameDealAs: $game.state, assistance: ASSISTANCE_NONE}
        key: other
        refused: ASSISTANCE_NOT_ALLOWED
