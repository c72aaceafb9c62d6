# 1+2 and then 0+waste wins this. 2+waste loses, for it leaves the 7 under the last 6.
fork: &fork {position: {houseRules: {rows: 2}, pyramid: [7S, 6H, 7C], waste: [6D]}}
# Only the king can go.
lost: &lost {position: {houseRules: {rows: 2}, pyramid: [7S, 6H, KC]}}
won: &won {position: {houseRules: {rows: 1}, pyramid: [""]}}
# Deal 5 under these rules is winnable.
small: &small {number: "5", houseRules: {rows: 4, passes: 2, drawCount: 5}}

cases:
  - name: a solution wins
    steps:
      - NewGame: $deal
      - Solve: {state: $game.state, timeLimit: 20s}
        expect: {verdict: VERDICT_WINNABLE}
        keep: solution
      - &replay
        ApplyMoves: {state: $game.state, moves: $solution.moves}
        expect: {game: {status: STATUS_WON, score: $solution.score}}
    each:
      sealed: {deal: {<<: *small, assistance: ASSISTANCE_FULL}}
      king-tut 2: {deal: {number: "2", open: true}}
      pyramid 3: {deal: {variant: pyramid, number: "3", open: true}}

  - name: a lost deal is proved lost
    steps:
      - NewGame: {number: "5", open: true}
      - Solve: {state: $game.state, timeLimit: 20s}
        expect: {verdict: VERDICT_UNWINNABLE}

  - name: the fewest moves
    steps:
      - Solve: {state: *fork, goal: GOAL_FEWEST_MOVES}
        expect: {verdict: VERDICT_WINNABLE, moves: !moves 1+2 0+waste, score: 890, optimal: true}

  - name: the fewest moves of a whole deal
    needs: [heavy]
    steps:
      - NewGame: {variant: $variant, number: $number, open: true}
      - Solve: {state: $game.state, goal: GOAL_FEWEST_MOVES, timeLimit: 30s}
        expect: {verdict: VERDICT_WINNABLE, moves: !length $fewest, optimal: true}
        keep: solution
      - *replay
    each:
      king-tut 1: {variant: king-tut, number: "1", fewest: 40}
      king-tut 28: {variant: king-tut, number: "28", fewest: 30}
      pyramid 3: {variant: pyramid, number: "3", fewest: 34}

  - name: the best score
    steps:
      - Solve: {state: $state, goal: GOAL_BEST_SCORE}
        expect: {verdict: $verdict, score: $score, optimal: true}
        keep: best
      - ApplyMoves: {state: $state, moves: $best.moves}
        expect: {game: {score: $score}}
    each:
      of a lost game: {state: *lost, verdict: VERDICT_UNWINNABLE, score: 135}
      takes the waste's king before the win:
        state: {position: {houseRules: {rows: 1}, pyramid: [KS], waste: [KD]}}
        verdict: VERDICT_WINNABLE
        score: 640

  - name: a long time limit is clamped, and a negative one refused
    steps:
      - $method: {state: *fork, timeLimit: 86400s}
      - $method: {state: *fork, timeLimit: -1s}
        refused: INVALID_REQUEST
    each:
      Solve: {method: Solve}
      RateMoves: {method: RateMoves}
      ReviewGame: {method: ReviewGame}

  - name: an unknown goal
    steps:
      - Solve: {state: *fork, goal: 99}
        refused: INVALID_REQUEST

  - name: a search out of time claims nothing false
    steps:
      - NewGame: {variant: double-pyramid, number: "239", open: true}
      - Solve: {state: $game.state, goal: GOAL_FEWEST_MOVES, timeLimit: 0.01s}
        expect: {verdict: !one-of [VERDICT_UNKNOWN, VERDICT_WINNABLE]}

  - name: a hint keeps the win
    steps:
      - Hint: {state: *fork}
        expect: {move: !one-of [!move 1+2, !move redeal], reason: HINT_REASON_KEEPS_WIN}

  - name: a lost game has no hint, and a won one needs none
    steps:
      - Hint: {state: *lost}
        expect: {move: null, reason: HINT_REASON_UNWINNABLE}
      - Hint: {state: *won}
        refused: GAME_OVER

  - name: following hints wins an open game
    steps:
      - NewGame: {<<: *small, open: true}
      - &follow
        repeat:
          - Hint: {state: $game.state}
            expect: {move: !one-of $game.legalMoves}
            keep: hint
          - ApplyMoves: {state: $game.state, moves: [$hint.move]}
        until: {game: {status: STATUS_WON}}
        at_most: 300

  - name: following hints wins King Tut without seeing the stock
    needs: [heavy]
    steps:
      - NewGame: {number: "28"}
      - *follow

  # Deal 2 can be won and deal 5 cannot, but neither may be said before the stock is seen.
  - name: a hint claims no proof from unseen cards
    steps:
      - NewGame: {number: $number}
      - Hint: {state: $game.state}
        expect:
          move: !one-of $game.legalMoves
          reason: !one-of [HINT_REASON_EXPLORES_STOCK, HINT_REASON_BEST_GUESS]
    each:
      winnable: {number: "2"}
      lost: {number: "5"}

  - name: each legal move is rated, in order
    steps:
      - RateMoves: {state: *fork}
        expect:
          ratings: !any-order
            - {move: !move 1+2, verdict: VERDICT_WINNABLE}
            - {move: !move 2+waste, verdict: VERDICT_UNWINNABLE}
            - {move: !move redeal, verdict: VERDICT_WINNABLE}
        keep: rated
      - GetGame: {state: *fork}
        expect:
          game: {legalMoves: [$rated.ratings.0.move, $rated.ratings.1.move, !move redeal]}

  - name: a review finds the losing move
    steps:
      - ReviewGame: {state: *fork, moves: !moves $moves}
        expect:
          verdict: VERDICT_WINNABLE
          losingMoveIndex: $index
          betterMove: !one-of [!move 1+2, !move redeal]
          complete: true
    each:
      the first: {moves: 2+waste, index: 0}
      the third: {moves: redeal draw 2+waste, index: 2}

  - name: a review blames no move that lost nothing
    steps:
      - ReviewGame: {state: $state, moves: !moves $moves}
        expect:
          verdict: $verdict
          losingMoveIndex: null
          betterMove: null
          complete: true
    each:
      won: {state: *fork, moves: 1+2 0+waste, verdict: VERDICT_WINNABLE}
      lost from the start: {state: *lost, moves: "2", verdict: VERDICT_UNWINNABLE}

  - name: a review says how far the win lasts
    since: "1.1"
    steps:
      - ReviewGame: {state: $state, moves: !moves $moves}
        expect: {winnableAfter: $after}
    each:
      lost at once: {state: *fork, moves: 2+waste, after: 0}
      lost later: {state: *fork, moves: redeal draw 2+waste, after: 2}
      won: {state: *fork, moves: 1+2 0+waste, after: 2}
      lost from the start: {state: *lost, moves: "2", after: null}

  - name: a review checks its moves
    steps:
      - ReviewGame: {state: *fork, moves: !moves redeal 0+1}
        refused: {reason: CARD_COVERED, moveIndex: "1"}
      - ReviewGame: {state: *fork, moves: !times [!moves draw, 2001]}
        refused: TOO_MANY_MOVES

  - name: assistance limits the help
    steps:
      - NewGame: {<<: *small, assistance: $assistance}
        expect: {game: {assistance: $assistance}}
      - $method: {state: $game.state}
        refused: {reason: ASSISTANCE_NOT_ALLOWED, message: !matches '(?i)assistance'}
    each:
      Hint with none: {method: Hint, assistance: ASSISTANCE_NONE}
      Solve with none: {method: Solve, assistance: ASSISTANCE_NONE}
      Solve with hints: {method: Solve, assistance: ASSISTANCE_HINTS}
      RateMoves with hints: {method: RateMoves, assistance: ASSISTANCE_HINTS}
      ReviewGame with hints: {method: ReviewGame, assistance: ASSISTANCE_HINTS}

  - name: a full solver turns callers away
    needs: [solver-capacity]
    steps:
      - NewGame: {variant: double-pyramid, number: "239", open: true}
      - crowd: Solve
        request:
          state: $game.state
          goal: GOAL_FEWEST_MOVES
          timeLimit: !join ["0.4", $caller, s]
        refused: SOLVER_BUSY
      - Solve: {state: *fork}
        expect: {verdict: VERDICT_WINNABLE}
