since: "1.1"

# With one row, deal 1 is the jack of diamonds alone; the first draw turns up a two.
short: &short {number: "1", houseRules: {rows: 1, drawCount: 1}}
win: &win !moves draw 0+waste
time: &time !matches '^\d{4}-\d\d-\d\dT[\d:.]+Z$'

cases:
  - name: a copy is the same secret deal under a new id
    steps:
      - NewGame: {variant: pyramid, houseRules: {passes: 2}, assistance: ASSISTANCE_NONE, playerId: host}
        keep: first
        expect: {game: {deal: {copyOf: null}, clock: null}}
      - NewGame: {sameDealAs: $first.game.state, playerId: player-7}
        keep: copy
        expect:
          slots: $first.slots
          game:
            id: !none-of [$first.game.id, ""]
            variant: pyramid
            rules: $first.game.rules
            table: $first.game.table
            assistance: ASSISTANCE_NONE
            deal: {kind: DEAL_KIND_RANDOM, copyOf: $first.game.id}
            playerId: player-7
            clock: null
      - {ApplyMoves: {state: $first.game.state, moves: &stock !times [!moves draw, 24]}, keep: drawn}
      - ApplyMoves: {state: $copy.game.state, moves: *stock}
        expect: {game: {table: $drawn.game.table, deal: {copyOf: $first.game.id}}}

  - name: a copy of a copy names the first game, also in its receipt
    steps:
      - {NewGame: *short, keep: first}
      - NewGame: {sameDealAs: $game.state, playerId: player-7}
      - NewGame: {sameDealAs: $game.state}
        expect: {game: {playerId: "", deal: &deal {number: "1", copyOf: $first.game.id}}}
      - ApplyMoves: {state: $game.state, moves: *win}
      - {receipt: $game.receipt, expect: {jti: $game.id, deal: *deal, elapsedMs: null}}

  - name: a copy takes no other field
    steps:
      - NewGame: {}
      - {NewGame: {sameDealAs: $game.state, variant: pyramid}, refused: INVALID_REQUEST}
      - {NewGame: {sameDealAs: $game.state, houseRules: {passes: 1}}, refused: INVALID_REQUEST}
      - {NewGame: {sameDealAs: $game.state, open: true}, refused: INVALID_REQUEST}
      - {NewGame: {sameDealAs: $game.state, winnable: true}, refused: INVALID_REQUEST}
      - {NewGame: {sameDealAs: $game.state, difficulty: DIFFICULTY_EASY}, refused: INVALID_REQUEST}
      - {NewGame: {sameDealAs: $game.state, assistance: ASSISTANCE_FULL}, refused: INVALID_REQUEST}

  - name: only a sealed game without a move is copied
    steps:
      - NewGame: {open: true}
      - {NewGame: {sameDealAs: $game.state}, refused: INVALID_REQUEST}
      - NewGame: {}
      - {NewGame: {sameDealAs: {sealed: !altered $game.state.sealed}}, refused: INVALID_STATE}
      - ApplyMoves: {state: $game.state, moves: !moves draw}
      - {NewGame: {sameDealAs: $game.state}, refused: INVALID_REQUEST}

  - name: only its tenant copies a game
    needs: [other-api-key]
    steps:
      - NewGame: {}
      - {NewGame: {sameDealAs: $game.state}, key: none, refused: API_KEY_REQUIRED}
      - {NewGame: {sameDealAs: $game.state}, key: other, refused: INVALID_STATE}

  - name: a win stops the clock, and the receipt has its time
    steps:
      - NewGame: {<<: *short, timeAllowed: 3600s}
        keep: dealt
        expect:
          game: {clock: {dealtAt: *time, expiresAt: *time, remaining: &hour !matches '^3[56]\d\d[.s]', wonAt: null}}
      - ApplyMoves: {state: $game.state, moves: *win}
        keep: won
        expect:
          game:
            status: STATUS_WON
            clock: {dealtAt: $dealt.game.clock.dealtAt, expiresAt: $dealt.game.clock.expiresAt, wonAt: *time}
      - {receipt: $game.receipt, expect: {elapsedMs: !between [0, 3600000]}}
      - {GetGame: {state: $game.state}, expect: {game: {status: STATUS_WON, clock: $won.game.clock}}}
      - {NewGame: {sameDealAs: $dealt.game.state}, expect: {game: {clock: {remaining: *hour}}}}

  - name: a game whose time is up is lost, and can still be solved and copied
    steps:
      - NewGame: {<<: *short, timeAllowed: 1s, assistance: ASSISTANCE_FULL}
      - repeat: [{wait: 1.1}, {GetGame: {state: $game.state}}]
        until: {game: {status: STATUS_LOST}}
        at_most: 5
      - GetGame: {state: $game.state}
        expect: {game: {loss: LOSS_TIME_UP, legalMoves: [], receipt: "", clock: {remaining: 0s}}}
      - {ApplyMoves: {state: $game.state, moves: *win}, refused: {reason: TIME_UP, moveIndex: "0"}}
      - {Solve: {state: $game.state}, expect: {verdict: VERDICT_WINNABLE}}
      - NewGame: {sameDealAs: $game.state, timeAllowed: 3600s}
        expect: {game: {status: STATUS_PLAYING, clock: {remaining: *hour}}}

  - name: a clock runs from 1 s to 366 days, in a sealed game
    steps:
      - NewGame: {timeAllowed: 31622400s}
      - {NewGame: {timeAllowed: 31622401s}, refused: INVALID_REQUEST}
      - {NewGame: {timeAllowed: 0.999s}, refused: INVALID_REQUEST}
      - {NewGame: {timeAllowed: 0s}, refused: INVALID_REQUEST}
      - {NewGame: {timeAllowed: -60s}, refused: INVALID_REQUEST}
      - {NewGame: {timeAllowed: 60s, open: true}, refused: INVALID_REQUEST}

  - name: as_tenant lifts a game's assistance
    needs: [as-tenant]
    steps:
      - NewGame: {<<: *short, assistance: ASSISTANCE_NONE}
      - {$method: {state: $game.state, asTenant: true}, expect: $answer}
      - {$method: {state: $game.state}, refused: ASSISTANCE_NOT_ALLOWED}
      - {$method: {state: $game.state, asTenant: true}, key: none, refused: API_KEY_REQUIRED}
    each: &analysing
      Solve: {method: Solve, answer: {verdict: VERDICT_WINNABLE}}
      RateMoves: {method: RateMoves, answer: {ratings: [{verdict: VERDICT_WINNABLE}]}}
      ReviewGame: {method: ReviewGame, answer: {verdict: VERDICT_WINNABLE}}

  - name: as_tenant is not for another tenant
    needs: [other-api-key]
    steps:
      - NewGame: *short
      - {$method: {state: $game.state, asTenant: true}, key: other, refused: ASSISTANCE_NOT_ALLOWED}
    each: *analysing

  - name: as_tenant is not for a current daily deal, or a copy of it
    needs: [daily]
    steps:
      - NewGame: {daily: {}}
      - {$method: {state: $game.state, asTenant: true}, refused: ASSISTANCE_NOT_ALLOWED}
      - NewGame: {sameDealAs: $game.state}
      - {$method: {state: $game.state, asTenant: true}, refused: ASSISTANCE_NOT_ALLOWED}
    each: *analysing
