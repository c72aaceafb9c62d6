# Fair deals and RateDeal. No case here depends on which hint is given.
since: "1.2"
small: &small {rows: 3, passes: 1}
# The shortest win is 1+2, a draw, and 0+waste.
fork: &fork {position: {houseRules: {rows: 2}, pyramid: [7S, 6H, 7C], stock: [6D]}}

cases:
  - name: following hints wins a fair deal
    steps:
      - NewGame: {variant: $variant, houseRules: *small, fair: true}
        expect: {game: {deal: &fair {kind: DEAL_KIND_WINNABLE, fair: true}}}
      - &follow
        repeat:
          - {Hint: {state: $game.state}, keep: hint}
          - ApplyMoves: {state: $game.state, moves: [$hint.move]}
            expect: {game: {deal: *fair}}
        until: {game: {status: STATUS_WON}}
        at_most: 500
      - {receipt: $game.receipt, expect: {deal: *fair}}
    each:
      king-tut: {variant: king-tut}
      face down: {variant: dark-pyramid}

  - name: following hints wins a whole fair deal of a difficulty
    needs: [heavy]
    steps:
      - NewGame: {fair: true, winnable: true, difficulty: DIFFICULTY_MEDIUM}
        expect: {game: {deal: {<<: *fair, difficulty: DIFFICULTY_MEDIUM}}}
      - *follow

  - name: a copy of a fair deal is fair
    steps:
      - NewGame: {houseRules: *small, fair: true}
      - NewGame: {sameDealAs: $game.state}
        expect: {game: {deal: {<<: *fair, copyOf: $game.id}}}

  - name: no other deal says fair
    steps:
      - NewGame: {houseRules: *small, winnable: true, fair: false}
        expect: {game: {deal: {fair: null}}}

  - name: fair excludes a chosen deal
    steps:
      - NewGame: {}
      - {NewGame: {fair: true, number: "1"}, refused: &named {reason: INVALID_REQUEST, message: !matches fair}}
      - {NewGame: {fair: true, deck: AS}, refused: *named}
      - {NewGame: {fair: true, daily: {}}, refused: *named}
      - {NewGame: {fair: true, sameDealAs: $game.state}, refused: *named}

  # Every pair needs a pyramid card here, and there is only one.
  - name: rules that nobody can win under
    needs: [heavy]
    steps:
      - NewGame: {fair: true, houseRules: {rows: 1, passes: 1, win: WIN_ALL_CARDS}}
        refused: {reason: NO_WINNABLE_DEAL, message: !matches fair}

  - name: a deal is rated
    steps:
      - RateDeal: {state: $state, timeLimit: 86400s}
        expect: {verdict: $verdict, fewestMoves: $fewest, fairMoves: $par, ease: $ease, complete: true}
    each:
      one move from a win:
        state: {position: {houseRules: {rows: 1}, pyramid: [KS], moveCount: 9}}
        verdict: VERDICT_WINNABLE
        fewest: 1
        par: 1
        ease: 1000
      with a choice:
        state: *fork
        verdict: VERDICT_WINNABLE
        fewest: 3
        par: !one-of [null, !between [3, 50]]
        ease: !between [0, 1000]
      lost:
        state: {position: {houseRules: {rows: 2}, pyramid: [7S, 6H, KC]}}
        verdict: VERDICT_UNWINNABLE
        fewest: null
        par: null
        ease: 0
      won:
        state: {position: {houseRules: {rows: 1}, pyramid: [""]}}
        verdict: VERDICT_WINNABLE
        fewest: 0
        par: 0
        ease: 1000

  - name: a fair deal has a par
    steps:
      - NewGame: {houseRules: *small, fair: true, assistance: ASSISTANCE_FULL}
      - RateDeal: {state: $game.state}
        expect: {verdict: VERDICT_WINNABLE, fairMoves: !between [1, 100]}

  - name: a rating out of time says so
    steps:
      - NewGame: {variant: double-pyramid, number: "239", open: true}
      - RateDeal: {state: $game.state, timeLimit: 0.001s}
        expect: {fewestMoves: null, complete: false}

  - name: RateDeal checks its request
    steps:
      - {RateDeal: {}, refused: INVALID_REQUEST}
      - {RateDeal: {state: *fork, timeLimit: -1s}, refused: INVALID_REQUEST}
      - {RateDeal: {state: {sealed: AAAA}}, refused: INVALID_STATE}
      - {RateDeal: {state: {position: {pyramid: [KS]}}}, refused: INVALID_POSITION}
      - NewGame: {}
      - {RateDeal: {state: $game.state}, refused: ASSISTANCE_NOT_ALLOWED}

  - name: RateDeal needs a key
    needs: [api-key]
    steps:
      - NewGame: {houseRules: *small, assistance: ASSISTANCE_FULL}
      - {RateDeal: {state: $game.state}, key: none, refused: API_KEY_REQUIRED}

  - name: as_tenant rates a deal whatever its assistance
    needs: [as-tenant]
    steps:
      - NewGame: {houseRules: *small, winnable: true, assistance: ASSISTANCE_NONE}
      - {RateDeal: {state: $game.state, asTenant: true}, expect: {verdict: VERDICT_WINNABLE}}

  - name: as_tenant does not rate a current daily deal
    needs: [daily]
    steps:
      - NewGame: {daily: {}}
      - {RateDeal: {state: $game.state, asTenant: true}, refused: ASSISTANCE_NOT_ALLOWED}
