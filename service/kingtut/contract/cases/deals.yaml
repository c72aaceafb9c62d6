cases:
  - name: the whole reply to deal 1
    steps:
      - NewGame: {number: "1", playerId: player-7}
        expect:
          events: []
          slots: !length 28
          game:
            id: !matches '\S'
            state: {sealed: !matches '^[A-Za-z0-9._~-]+$', position: null}
            variant: king-tut
            table:
              pyramid: !cards >-
                JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH
              exposed: [21, 22, 23, 24, 25, 26, 27]
              stockCount: 24
              stockTop: ""
              waste: []
              passNumber: 1
              discardCount: 0
            status: STATUS_PLAYING
            legalMoves: !any-order [!move 21+27, !move 22+27, !move 23+26, !move draw]
            score: 0
            moveCount: 0
            assistance: ASSISTANCE_HINTS
            playerId: player-7
            deal: {kind: DEAL_KIND_NUMBERED, number: "1", date: ""}
            receipt: ""
      - GetGame: {state: $game.state}
        expect: {game: !anonymous $game}

  - name: secret shuffles differ
    steps:
      - NewGame: {}
        expect: {game: {deal: {kind: DEAL_KIND_RANDOM, number: ""}, table: {stockCount: 24}}}
      - NewGame: {}
        expect:
          game: {id: !none-of [$game.id], table: {pyramid: !none-of [$game.table.pyramid]}}

  - name: an open game has no id and full assistance
    steps:
      - NewGame: {open: true}
        expect:
          game:
            id: ""
            assistance: ASSISTANCE_FULL
            state: {sealed: null, position: {pyramid: !length 28, stock: !length 24}}
      - GetGame: {state: $game.state}
        expect: {game: {table: $game.table, deal: {kind: DEAL_KIND_POSITION}}}

  - name: a player id is limited in bytes
    steps:
      - NewGame: {playerId: !times [é, 64]}
        expect: {game: {playerId: !times [é, 64]}}
      - NewGame: {playerId: !join [!times [é, 64], x]}
        refused: INVALID_REQUEST

  - name: a bad request
    steps:
      - NewGame: $request
        refused: INVALID_REQUEST
    each:
      number 0: {request: {number: "0"}}
      negative number: {request: {number: "-1"}}
      number 10^20: {request: {number: "100000000000000000000"}}
      number of 5000 digits: {request: {number: !times ["9", 5000]}}
      number in words: {request: {number: seven}}
      winnable with number: {request: {number: "1", winnable: true}}
      difficulty with number: {request: {number: "1", difficulty: DIFFICULTY_EASY}}
      unknown assistance: {request: {assistance: 99}}
      unknown difficulty: {request: {difficulty: 99}}
      unknown pairing: {request: {houseRules: {pairing: 99}}}

  - name: a winnable deal can be won
    steps:
      - NewGame: {winnable: true, assistance: ASSISTANCE_FULL}
        expect: {game: {deal: {kind: DEAL_KIND_WINNABLE, number: ""}}}
      - &solve
        Solve: {state: $game.state, timeLimit: 20s}
        expect: {verdict: VERDICT_WINNABLE}
        keep: solution
      - &win
        ApplyMoves: {state: $game.state, moves: $solution.moves}
        expect: {game: {status: STATUS_WON, receipt: !matches '\S'}}

  - name: a deal by difficulty can be won
    needs: [heavy]
    steps:
      - NewGame: {difficulty: $grade, assistance: ASSISTANCE_FULL}
        expect: {game: {deal: {kind: DEAL_KIND_WINNABLE, difficulty: $grade}}}
      - *solve
      - *win
    each:
      easy: {grade: DIFFICULTY_EASY}
      medium: {grade: DIFFICULTY_MEDIUM}
      hard: {grade: DIFFICULTY_HARD}

  - name: every variant has winnable deals
    needs: [heavy]
    steps:
      - NewGame: {variant: $variant, winnable: true, open: true}
      - Solve: {state: $game.state, timeLimit: 0.2s}
        expect: {verdict: !one-of [VERDICT_WINNABLE, VERDICT_UNKNOWN]}
    each:
      pyramid: {variant: pyramid}
      relaxed-pyramid: {variant: relaxed-pyramid}
      dark-pyramid: {variant: dark-pyramid}
      cheops: {variant: cheops}
      double-pyramid: {variant: double-pyramid}

  # Every pair needs a pyramid card here, and there is only one.
  - name: rules that nobody can win under
    needs: [heavy]
    steps:
      - NewGame: {winnable: true, houseRules: {rows: 1, passes: 1, win: WIN_ALL_CARDS}}
        refused: NO_WINNABLE_DEAL
