# The house rule `scoring`. Deal 1 begins JD 2D 9H JC 5D 7H.
since: "1.2"
arcade: &arcade
  {start: 100, removal: 10, card: 2, rows: [40, 0], moveCost: 1, redealCost: 15, win: [30], stockCard: 3}
bonus: &bonus {start: 10, card: 1, win: [500]}
every-part: &every-part
  start: 1000
  removal: 100
  card: 20
  layoutCard: 3
  rows: [4000, 5000]
  moveCost: 1
  redealCost: 10
  win: [9000, 7000]
  stockCard: 2

cases:
  - name: each part is paid with its event
    steps:
      - GetGame:
          state:
            position:
              houseRules: {layout: a/a/a, drawCount: 1, cells: 1, scoring: *every-part}
              pyramid: [KS, 6H, 7C, ""]
              waste: [KD, KH]
        # The 47 absent cards are 23 pairs and a king.
        expect: {game: {rules: {scoring: *every-part}, score: 4340}}
      - ApplyMoves: {state: $game.state, moves: !moves redeal draw waste store+2 1+3 0}
        expect:
          events:
            - {redealt: {}, points: -11}
            - {drawn: {}, points: -1}
            - {removed: {waste: true}, points: 119}
            - {stored: {}, points: 2}
            - {rowCleared: {row: 2}, points: 5000}
            - {removed: {slots: [1, 3]}, points: 142}
            - {rowCleared: {row: 1}, points: 5000}
            - {removed: {slots: [0]}, points: 122}
            - {rowCleared: {row: 0}, points: 4000}
            - {won: {}, points: 7002}
          game: {score: 25715, state: {position: {houseRules: {scoring: *every-part}}}}

  - name: a scoring replaces the whole default, and the receipt states it
    steps:
      - NewGame: {number: "1", houseRules: {rows: 1, drawCount: 1, scoring: $scoring}}
        expect: {game: {score: $start}, rulePhrases: !includes [$phrase]}
      - ApplyMoves: {state: $game.state, moves: !moves draw 0+waste}
        expect: {game: {status: STATUS_WON, score: $score, rules: {scoring: $scoring}}}
      - receipt: $game.receipt
        expect: {score: $score, rules: {scoring: $scoring}}
    each:
      nothing: {scoring: {}, start: 0, score: 0, phrase: {id: rule.score.none}}
      a start: {scoring: {start: 7}, start: 7, score: 7, phrase: {id: rule.score.start, args: {points: "7"}}}
      below zero:
        {scoring: {moveCost: 4}, start: 0, score: -8, phrase: {id: rule.score.moveCost, args: {points: "4"}}}
      a win: {scoring: {win: [50, 35]}, start: 0, score: 50, phrase: {id: rule.score.winByPass}}

  - name: the default spelled out is no scoring
    steps:
      - NewGame: {number: "1", open: true}
        keep: plain
      - NewGame:
          number: "1"
          open: true
          houseRules: {scoring: {start: 0, removal: 5, rows: [500, 250, 150, 100, 75, 50, 25], win: []}}
        expect: !all-of [$plain, {game: {rules: {scoring: null}, state: {position: {houseRules: null}}}}]

  - name: an automatic king costs no move
    steps:
      - ApplyMoves:
          state:
            position:
              houseRules: {rows: 2, autoKings: true, scoring: {removal: 5, moveCost: 5}}
              pyramid: [KS, 6H, 7C]
          moves: !moves 1+2
        expect:
          events: !includes
            - {removed: {automatic: false}, points: null}
            - {removed: {automatic: true}, points: 5}

  - name: a bad scoring names its fault
    steps:
      - NewGame: {houseRules: {scoring: $scoring}}
        refused: {reason: INVALID_RULES, field: scoring, message: !matches $names}
    each:
      too many points: {scoring: {start: 10001}, names: "10,?000"}
      negative points: {scoring: {card: -1}, names: card}
      too high a cost: {scoring: {moveCost: 1001}, names: "1,?000"}
      too many points in a list: {scoring: {rows: [5, 10001]}, names: rows}
      17 values: {scoring: {win: !times [[1], 17]}, names: "16"}

  - name: a challenge counts no points for the win
    steps:
      - NewGame: {houseRules: {scoring: *bonus, challenge: {score: 62}}}
        expect: {game: {status: STATUS_PLAYING}}
      - NewGame: {houseRules: {scoring: *bonus, challenge: {score: 63}}}
        refused: {reason: INVALID_RULES, field: challenge}
      - NewGame:
          number: "1"
          houseRules: {rows: 1, drawCount: 1, scoring: *bonus, challenge: {score: $needed}}
      - ApplyMoves: {state: $game.state, moves: !moves draw 0+waste}
        expect: {game: {status: $status, score: $score, progress: {score: {reached: 12}}}}
    each:
      met: {needed: 12, status: STATUS_WON, score: 512}
      missed: {needed: 13, status: STATUS_LOST, score: 12}

  - name: a challenge that the start meets is won at the deal
    steps:
      - NewGame: {houseRules: {scoring: *bonus, challenge: {score: 10}}}
        expect:
          game: {status: STATUS_WON, score: 510, legalMoves: []}
          events: [{won: {}, points: 500}]

  - name: a position whose score could leave int32 is refused
    steps:
      - GetGame:
          state:
            position: &late
              houseRules: {rows: 1, scoring: {moveCost: 1000, redealCost: 1000}}
              pyramid: [KS]
              moveCount: 1000000
              passNumber: 1147484
        expect: {game: {score: -2147483000}}
      - GetGame: {state: {position: {<<: *late, passNumber: 1147485}}}
        refused: INVALID_POSITION

  # The figures come from an independent search without pruning.
  - name: each goal of Solve
    steps:
      - Solve: {state: {position: $position}, goal: GOAL_FEWEST_MOVES, timeLimit: 20s}
        expect: {verdict: VERDICT_WINNABLE, moves: !length $fewest, optimal: true}
        keep: solution
      - &replay
        ApplyMoves: {state: {position: $position}, moves: $solution.moves}
        expect: {game: {status: STATUS_WON, score: $solution.score}}
      - Solve: {state: {position: $position}, goal: GOAL_BEST_SCORE, timeLimit: 20s}
        expect: {verdict: VERDICT_WINNABLE, score: $best, optimal: true}
        keep: solution
      - *replay
    each:
      piles:
        position:
          variant: apophis
          houseRules: {rows: 3, passes: 2, scoring: *arcade}
          pyramid: !cards 2C 3C QD KH KS QC
          stock: !cards AC JC QH AD 2D TC 3D JD TD AH
        fewest: 15
        best: 524
      piles and a cell:
        position:
          variant: apophis
          houseRules: {rows: 3, passes: 1, cells: 1, scoring: *arcade}
          pyramid: !cards 2D TC AC QD QC TD -
          stock: !cards 2C TH 3C KH JC JD 3H 3D KS AD
        fewest: 13
        best: 541
      a reserve:
        position:
          variant: pyramid-seven
          houseRules: {rows: 4, reserve: 2, scoring: *arcade}
          pyramid: !cards TC 3C AC KH 2H TD QS 2S TS 3D 3S AS
          stock: !cards 2D JS JH KS JD QC
        fewest: 11
        best: 543
      cheops with a cell:
        position:
          variant: cheops
          houseRules: {rows: 3, cells: 1, scoring: {layoutCard: 1, start: 7, win: [50, 35, 20]}}
          pyramid: !cards 4C 6H 3S 2C 2S 3D -
          stock: !cards 4S 3C AS AC 5H 5C 4D 6C
        fewest: 9
        best: 63

  - name: King Tut under another scoring is dealt, solved and hinted
    needs: [daily]
    steps:
      - NewGame: {daily: {date: "2024-02-29"}, houseRules: {scoring: *arcade}, assistance: ASSISTANCE_FULL}
      - Hint: {state: $game.state}
        expect: {move: !one-of $game.legalMoves}
      - Solve: {state: $game.state, timeLimit: 20s}
        expect: {verdict: VERDICT_WINNABLE}
        keep: solution
      - ApplyMoves: {state: $game.state, moves: $solution.moves}
        expect: {game: {status: STATUS_WON, score: $solution.score}}

  # Their moves and endings come from an independent implementation of the rules.
  - name: whole game
    steps:
      - play: {variant: $variant, houseRules: $rules, number: $number}
        moves: $moves
        per_call: 15
        expect: {game: {status: $status, score: $score}}
      # The same game again, open and in one call.
      - NewGame: {variant: $variant, houseRules: $rules, number: $number, open: true}
      - ApplyMoves: {state: $game.state, moves: !moves $moves}
        expect: {game: {status: $status, score: $score}}
      - GetGame: {state: $game.state}
        expect: {game: $game}
    each:
      king-tut, stuck:
        variant: king-tut
        rules: {rows: 5, scoring: *arcade}
        number: "1"
        moves: >-
          14 12+13 9 8 draw waste draw draw draw draw draw draw draw draw 11+waste 5+waste draw draw
          draw draw redeal draw draw draw 10+waste draw draw draw draw 7+waste draw draw 6+waste
          draw draw 3+waste
        status: STATUS_STUCK
        score: 195
      king-tut, won:
        variant: king-tut
        rules: {rows: 5, scoring: *arcade}
        number: "2"
        moves: >-
          10+14 draw draw draw draw waste draw draw 12+waste draw draw draw draw draw 11+waste 6
          waste 7+waste draw 3+waste draw redeal draw draw draw draw 13+waste 8+waste draw draw draw
          draw draw draw draw redeal draw draw draw draw draw 4+waste draw draw 9+waste draw draw
          1+waste draw 5+waste 2 redeal draw draw draw draw draw draw draw 0+waste
        status: STATUS_WON
        score: 293
      points by the pass, won:
        variant: relaxed-pyramid
        rules: {scoring: {layoutCard: 1, start: 7, win: [50, 35, 20]}}
        number: "11"
        moves: >-
          25+26 19+21 draw draw draw 27+stock 23+stock 20+22 draw 24+stock 15+18 13+waste stock draw
          draw draw 17+stock 16+stock 11+14 draw 9+stock stock draw draw draw waste+stock draw draw
          10+stock 6 draw redeal draw 12+stock 7 3+stock draw draw draw draw draw draw 8+stock 4+5
          2+stock draw redeal draw draw 1+stock waste+stock draw 0+stock
        status: STATUS_WON
        score: 55
      a challenge, won:
        variant: relaxed-pyramid
        rules: {challenge: {score: 200, moveLimit: 45}, scoring: *arcade}
        number: "1"
        moves: >-
          21+27 23+26 draw draw draw draw draw waste+stock draw draw 25+stock 19+22 16+20 14
          15+waste 10+24
        status: STATUS_WON
        score: 283
