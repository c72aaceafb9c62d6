# Piles, a reserve and cells. The bottom row of deal 1 is AS AH 3C 4C 5C TS QH, from slot 21, and
# the cards after it are 4H AC 4D 7S 3S TD 4S TH 8H.
since: "1.2"
plain: &plain {reserve: null, cells: null, wastePiles: null, scoring: null}
apophis: &apophis
  rows: 7
  decks: 1
  drawCount: 3
  passes: 3
  pairing: PAIRING_SUM_13
  stockPlayable: false
  faceDown: false
  win: WIN_ALL_CARDS
  autoKings: false
  coverPairs: false
  <<: *plain
  wastePiles: 3
seven: &seven
  <<: *apophis
  drawCount: 1
  passes: 1
  stockPlayable: true
  win: WIN_PYRAMID
  reserve: 7
  wastePiles: null

cases:
  - name: a variant is listed when the frontend knows its rules
    steps:
      - ListVariants: $request
        expect:
          variants: !all-of [!includes $listed, !none-of $unlisted]
    each:
      nothing:
        request: {}
        listed: [{id: king-tut, rules: *plain}]
        unlisted:
          - &layout !includes [{id: giza}]
          - &piles !includes [{id: apophis}]
          - &reserve !includes [{id: pyramid-seven}]
      all: {request: {all: true}, listed: [{id: giza, rules: *plain}], unlisted: [*piles, *reserve]}
      layout: {request: {rulesKnown: [layout]}, listed: [{id: giza}], unlisted: [*piles, *reserve]}
      piles:
        request: {rulesKnown: [waste_piles]}
        listed: [{id: king-tut}, {id: apophis, rules: *apophis, slots: !length 28}]
        unlisted: [*layout, *reserve]
      all and a reserve:
        request: {all: true, rulesKnown: [reserve]}
        listed: [{id: giza}, {id: pyramid-seven, rules: *seven, slots: !length 35}]
        unlisted: [*piles]
      every rule:
        request: {rulesKnown: [layout, waste_piles, reserve, cells]}
        listed: [{id: king-tut}, {id: giza}, {id: apophis}, {id: pyramid-seven}]
        unlisted: []
      an unknown name:
        request: {rulesKnown: [jokers, reserve]}
        listed: [{id: king-tut}, {id: pyramid-seven}]
        unlisted: [*layout, *piles]

  - name: a game without these rules has none of their fields
    steps:
      - NewGame: {number: "1", houseRules: $rules, open: true}
        expect: {slots: !starts [{kind: null}]}
      - ApplyMoves: {state: $game.state, moves: !moves 21+27}
        expect:
          game:
            rules: *plain
            table: {piles: null}
            state: {position: {houseRules: null, piles: null}}
            legalMoves: [{remove: {piles: null}}, {draw: {}}]
          events: [{removed: {piles: null}}]
    each:
      left out: {rules: {}}
      spelled out: {rules: {reserve: 0, cells: 0, wastePiles: 1}}

  - name: a house rule takes a variant's piles or reserve away
    steps:
      - NewGame: {variant: $variant, houseRules: $rules, open: $open}
      - GetGame: {state: $game.state}
        expect: {game: {variant: $variant, rules: *plain, table: {piles: null}}, slots: !length 28}
    each:
      piles: {variant: apophis, rules: {wastePiles: 1}, open: false}
      reserve: {variant: pyramid-seven, rules: {reserve: 0}, open: true}

  - name: a bad table names its fault and the range
    steps:
      - NewGame: {houseRules: $rules}
        refused: {reason: INVALID_RULES, field: $field, min: $min, max: $max}
    each:
      a reserve of eight: {rules: {reserve: 8}, field: reserve, min: "0", max: "7"}
      three cells: {rules: {cells: 3}, field: cells, min: "0", max: "2"}
      no piles: {rules: {wastePiles: 0}, field: wastePiles, min: "1", max: "3"}
      two piles for three cards: {rules: {wastePiles: 2, passes: 1}, field: drawCount, min: "2", max: "2"}
      piles without a last pass: {rules: {wastePiles: 3}, field: passes, min: "1", max: "10"}
      too few cards:
        {rules: {layout: !times [a.a.a.a.a/, 10], reserve: 3}, field: reserve, min: "0", max: "2"}
      65 slots:
        rules: {decks: 2, layout: !times [a.a.a.a.a/, 12], reserve: 3, cells: 2}
        field: cells
        min: "0"
        max: "1"

  - name: a reserve and cells are slots after the layout's
    steps:
      - NewGame: {number: "1", houseRules: &both {rows: 2, reserve: 2, cells: 1, faceDown: true}}
        expect: &beside
          game:
            rules: *both
            table: {pyramid: !cards "?? 2D 9H JC 5D -", exposed: [1, 2, 3, 4], stockCount: 47}
          slots:
            - {kind: null}
            - {kind: null}
            - {kind: null, y: 1}
            - &side {kind: SLOT_KIND_RESERVE, row: -1, column: 0, coveredBy: [], y: !between [2, 99]}
            - {<<: *side, column: 1}
            - {<<: *side, kind: SLOT_KIND_CELL}
          rulePhrases: !includes
            - {id: rule.reserve, args: {cards: "2"}}
            - {id: rule.cells, args: {cells: "1"}}
      - GetGame: {state: $game.state}
        expect: *beside
      - NewGame: {sameDealAs: $game.state}
        expect: *beside

  - name: a store fills the lowest empty cell, and is a move but no removal
    steps:
      - NewGame: {variant: pyramid, number: "1", houseRules: {cells: 2}}
      - ApplyMoves: {state: $game.state, moves: !moves store+21 draw store+waste 27+28 store+stock}
        expect:
          game: {moveCount: 5, score: 5, table: {discardCount: 2, waste: [], stockTop: 4D}}
          events:
            - {moveIndex: 0, points: null, stored: {card: AS, source: {slots: [21]}, slot: 28}}
            - {drawn: {cards: [4H]}}
            - {revealed: {card: AC}}
            - {stored: {card: 4H, source: {slots: [], waste: true, piles: null}, slot: 29}}
            - {removed: {cards: [QH, AS], slots: [27, 28]}}
            - {stored: {card: AC, source: {stock: true}, slot: 28}}
            - {revealed: {card: 4D, slot: null}}

  - name: a store can win, unless every card must go
    steps:
      - ApplyMoves:
          state:
            position:
              houseRules: {rows: 1, reserve: 1, cells: 1, win: $win}
              pyramid: [6H, 7C, ""]
          moves: !moves store+0
        expect:
          game: {status: $status, legalMoves: !moves $legal, table: {pyramid: ["", 7C, 6H]}}
          events: !starts [{stored: {slot: 2}}, {rowCleared: {row: 0}, points: 500}]
    each:
      the pyramid: {win: WIN_PYRAMID, status: STATUS_WON, legal: ""}
      every card: {win: WIN_ALL_CARDS, status: STATUS_PLAYING, legal: 1+2}

  - name: a game is not stuck while a store can be reached
    steps:
      - GetGame:
          state: {position: {houseRules: {layout: a/a/a/a, cells: 1}, pyramid: !cards $cards}}
        expect: {game: {status: $status}}
    each:
      an empty cell: {cards: 7S 9H 6C 4D -, status: STATUS_PLAYING}
      a full cell: {cards: 7S 9H 6C - 4D, status: STATUS_STUCK}

  - name: a draw deals onto the piles, and a redeal gathers them from the last
    steps:
      - GetGame:
          state:
            position:
              variant: apophis
              houseRules: {rows: 1}
              pyramid: [KS]
              stock: [AC, 2C, 3C, QC, JC]
              piles: [{cards: []}, {cards: [TC]}, {cards: []}]
        expect:
          rulePhrases: !includes
            - {id: rule.usable.piles}
            - {id: rule.piles.draw, args: {piles: "3"}}
            - {id: rule.piles.redeal}
      - ApplyMoves: {state: $game.state, moves: !moves draw draw}
        expect:
          events: [{drawn: {cards: [AC, 2C, 3C]}}, {drawn: {cards: [QC, JC]}}]
          game:
            table: &dealt
              piles: [{cards: [AC, QC]}, {cards: [TC, 2C, JC]}, {cards: [3C]}]
              waste: []
            state: {position: *dealt}
      - ApplyMoves: {state: $game.state, moves: !moves redeal}
        expect:
          game:
            table: {piles: !times [[{cards: []}], 3], passNumber: 2}
            state: {position: {stock: [3C, TC, 2C, JC, AC, QC]}}
      - ApplyMoves: {state: $game.state, moves: !moves draw pile0+pile1}
        expect:
          events: [{drawn: {}}, {removed: {cards: [3C, TC], piles: [0, 1], waste: false}}]

  - name: automatic kings leave the slots, the piles in order, and then the stock
    steps:
      - ApplyMoves:
          state:
            position:
              variant: apophis
              houseRules: {rows: 1, reserve: 1, autoKings: true, stockPlayable: true}
              pyramid: [6H, KS]
              piles: [{cards: [KH]}, {cards: [7H]}, {cards: [KD]}]
              stock: [KC]
        expect:
          events:
            - {removed: {slots: [1], automatic: true}}
            - {removed: {piles: [0]}}
            - {removed: {piles: [2]}}
            - {removed: {stock: true, piles: null}}

  - name: a refused move
    steps:
      - NewGame: {variant: $variant, houseRules: {cells: $cells}, number: "1"}
      - ApplyMoves: {state: $game.state, moves: !moves $moves}
        refused: $refusal
    each:
      a store without cells: {variant: king-tut, cells: 0, moves: store+21, refusal: NO_FREE_CELL}
      a store with full cells:
        variant: king-tut
        cells: 1
        moves: store+21 store+22
        refusal: {reason: NO_FREE_CELL, moveIndex: "1", cards: AH, slots: "22", total: null}
      a covered store:
        {variant: dark-pyramid, cells: 1, moves: store+0, refusal: {reason: CARD_COVERED, cards: "??"}}
      a store of no card: {variant: king-tut, cells: 1, moves: store+waste, refusal: NO_CARD}
      a store of the stock: {variant: king-tut, cells: 1, moves: store+stock, refusal: STOCK_NOT_PLAYABLE}
      a store of two cards: {variant: king-tut, cells: 2, moves: store+21+22, refusal: INVALID_MOVE}
      a store from a cell: {variant: king-tut, cells: 2, moves: store+21 store+28, refusal: INVALID_MOVE}
      a pile without piles: {variant: king-tut, cells: 0, moves: draw 21+pile0, refusal: INVALID_MOVE}
      the waste with piles: {variant: apophis, cells: 0, moves: draw 21+waste, refusal: INVALID_MOVE}
      a fourth pile: {variant: apophis, cells: 0, moves: draw pile3, refusal: INVALID_MOVE}
      a pile twice: {variant: apophis, cells: 0, moves: draw pile1+pile1, refusal: INVALID_MOVE}
      an empty pile: {variant: apophis, cells: 0, moves: pile2, refusal: {reason: NO_CARD, pile: "2"}}
      two tops that are no pair:
        variant: apophis
        cells: 0
        moves: draw pile0+pile1
        refusal: {reason: NOT_A_PAIR, cards: "4H,AC", total: "5"}

  - name: an inconsistent table
    steps:
      - GetGame: {state: {position: $position}}
        refused: INVALID_POSITION
    each:
      piles without piles: {position: {houseRules: {rows: 1}, pyramid: [KS], piles: [{cards: [KH]}]}}
      a waste with piles:
        position: &one {variant: apophis, houseRules: {rows: 1}, pyramid: [KS], waste: [KH]}
      two piles of three: {position: {<<: *one, waste: [], piles: [{cards: [KH]}, {}]}}
      four piles: {position: {<<: *one, waste: [], piles: [{}, {}, {}, {}]}}
      no slot for the cell: {position: {houseRules: {rows: 1, cells: 1}, pyramid: [KS]}}

  - name: a receipt states the table
    steps:
      - NewGame:
          variant: apophis
          houseRules: {rows: 1, reserve: 1, cells: 1, win: WIN_PYRAMID}
          number: "1"
      - ApplyMoves: {state: $game.state, moves: !moves store+0}
      - receipt: $game.receipt
        expect:
          variant: apophis
          rules: {<<: *apophis, rows: 1, reserve: 1, cells: 1, win: WIN_PYRAMID}
          score: 500
          moveCount: 1
      - NewGame: {number: "1", houseRules: {rows: 1, drawCount: 1, reserve: 0, cells: 0, wastePiles: 1}}
      - ApplyMoves: {state: $game.state, moves: !moves draw 0+waste}
      - receipt: $game.receipt
        expect: {rules: *plain}

  - name: a solution wins
    steps:
      - NewGame: {variant: $variant, houseRules: $rules, number: $number, assistance: ASSISTANCE_FULL}
      - &solve
        Solve: {state: $game.state, timeLimit: 20s}
        expect: {verdict: VERDICT_WINNABLE}
        keep: solution
      - &win
        ApplyMoves: {state: $game.state, moves: $solution.moves}
        expect: {game: {status: STATUS_WON, score: $solution.score, receipt: !matches '\S'}}
    each:
      apophis: {variant: apophis, rules: {}, number: "2"}
      pyramid-seven: {variant: pyramid-seven, rules: {}, number: "109"}
      a cell: {variant: pyramid, rules: {cells: 1}, number: "6"}

  - name: a lost deal is proved lost
    steps:
      - NewGame: {variant: $variant, number: $number, open: true}
      - Solve: {state: $game.state, timeLimit: 20s}
        expect: {verdict: VERDICT_UNWINNABLE}
    each:
      apophis: {variant: apophis, number: "12"}
      pyramid-seven: {variant: pyramid-seven, number: "7"}

  - name: advice knows the cells and the piles
    steps:
      - Solve: {state: $state, goal: GOAL_FEWEST_MOVES}
        expect: {verdict: VERDICT_WINNABLE, moves: !moves $line, optimal: true}
      - Hint: {state: $state}
        expect: {move: !move $good, reason: HINT_REASON_KEEPS_WIN}
      - RateMoves: {state: $state}
        expect:
          ratings: !any-order
            - {move: !move $good, verdict: VERDICT_WINNABLE}
            - {move: !move $bad, verdict: VERDICT_UNWINNABLE}
      - ReviewGame: {state: $state, moves: !moves $bad}
        expect: {verdict: VERDICT_WINNABLE, losingMoveIndex: 0, betterMove: !move $good}
    each:
      # The 7 lies on its 6. A card of the reserve would fill the cell for good.
      a cell:
        state:
          position:
            houseRules: {layout: a/a/a, reserve: 1, cells: 1, win: WIN_ALL_CARDS}
            pyramid: !cards 9D 6H 7C 4D -
        good: store+2
        bad: store+3
        line: store+2 1+4 0+3
      # One 7 lies on the 6 that the other needs.
      piles:
        state:
          position:
            variant: apophis
            houseRules: {rows: 1, passes: 1}
            pyramid: [6H]
            piles: [{cards: [6D, 7D]}, {cards: [7C]}, {cards: []}]
        good: 0+pile0
        bad: 0+pile1
        line: 0+pile0 pile0+pile1

  - name: a hint claims no proof from unseen cards
    steps:
      - NewGame: {variant: $variant, number: $number}
      - Hint: {state: $game.state}
        expect:
          move: !one-of $game.legalMoves
          reason: !one-of [HINT_REASON_EXPLORES_STOCK, HINT_REASON_BEST_GUESS]
    each:
      winnable: {variant: apophis, number: "2"}
      lost: {variant: pyramid-seven, number: "7"}

  - name: following hints wins an open game
    steps:
      - NewGame:
          variant: apophis
          houseRules: {rows: 3, reserve: 1, cells: 1, win: WIN_PYRAMID}
          number: "1"
          open: true
      - repeat:
          - Hint: {state: $game.state}
            expect: {move: !one-of $game.legalMoves}
            keep: hint
          - ApplyMoves: {state: $game.state, moves: [$hint.move]}
        until: {game: {status: STATUS_WON}}
        at_most: 100

  - name: a winnable deal can be won
    steps:
      - NewGame: {variant: $variant, houseRules: $rules, winnable: true, assistance: ASSISTANCE_FULL}
      - *solve
      - *win
    each:
      piles: {variant: apophis, rules: {rows: 4, win: WIN_PYRAMID}}
      a reserve and a cell: {variant: pyramid-seven, rules: {rows: 5, cells: 1}}

  - name: a deal by difficulty can be won
    needs: [heavy]
    steps:
      - NewGame: {variant: $variant, difficulty: $grade, assistance: ASSISTANCE_FULL}
        expect: {game: {deal: {kind: DEAL_KIND_WINNABLE, difficulty: $grade}}}
      - *solve
      - *win
    each:
      apophis: {variant: apophis, grade: DIFFICULTY_EASY}
      pyramid-seven: {variant: pyramid-seven, grade: DIFFICULTY_MEDIUM}

  - name: a table has one daily deal, and it can be won
    needs: [daily]
    steps:
      - NewGame: &daily {variant: $variant, daily: {date: "2024-02-29"}, assistance: ASSISTANCE_FULL}
        keep: first
      - NewGame: {<<: *daily, houseRules: {cells: 0}}
        expect: {game: !anonymous $first.game}
      - *solve
      - *win
    each:
      apophis: {variant: apophis}
      pyramid-seven: {variant: pyramid-seven}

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
      apophis, stuck:
        variant: apophis
        rules: {}
        number: "1"
        moves: >-
          21+27 23+26 draw draw pile1+pile2 draw 25+pile2 19+22 16+20 15+pile1 14 10+pile2 draw
          pile0+pile1 draw draw draw draw 24+pile0 17 11+pile0 6+pile2 redeal draw draw draw draw
          18+pile0 pile0+pile1 12+13 9 8 5+pile0 draw redeal draw 7+pile1 3+pile2 draw 4+pile1
          2+pile0 draw draw pile0+pile2 pile1+pile2
        status: STATUS_STUCK
        score: 530
      apophis, won:
        variant: apophis
        rules: {}
        number: "2"
        moves: >-
          26 21+25 19+24 18+22 13+27 draw 23+pile2 15+pile1 draw draw pile0+pile2 17+pile1 12+pile1
          8+pile2 draw draw 16+pile0 11+pile2 7+20 10+14 6 3+pile0 9+pile2 draw pile1+pile2 draw
          pile0 draw 5+pile2 redeal draw 4+pile1 1+pile0 2 0+pile2 draw pile0+pile2 draw pile0+pile2
          redeal draw pile0+pile1
        status: STATUS_WON
        score: 1290
      pyramid-seven, stuck:
        variant: pyramid-seven
        rules: {}
        number: "1"
        moves: >-
          23+26 32+stock 21+27 25+stock 19+22 16+20 15+33 10+30 14 draw waste+stock draw waste+stock
          draw draw 29+stock 31+stock draw draw draw draw 34+stock draw draw
        status: STATUS_STUCK
        score: 70
      pyramid-seven, won:
        variant: pyramid-seven
        rules: {}
        number: "109"
        moves: >-
          25+32 23+34 24+30 27+stock 29+stock stock 17+21 22+31 16+stock 15+28 11+18 10+12 draw
          26+stock 7+stock 33+stock 20+stock 19+stock 13 6+14 9+waste draw 8+stock stock waste+stock
          5+stock 3+4 2+stock 1 0+stock
        status: STATUS_WON
        score: 1290
      a cell, stuck:
        variant: pyramid
        rules: {cells: 1}
        number: "1"
        moves: >-
          21+27 23+26 draw draw draw draw draw waste+stock draw draw 25+stock 19+22 16+20 14
          15+waste 10+24 17 18+waste 12+13 9 8 draw waste+stock draw 5+stock 11+stock 7+stock
          store+4 draw 6+stock draw 28+stock waste+stock draw draw 3+stock draw redeal 2+stock draw
          draw draw draw draw draw draw draw redeal draw draw draw store+stock draw 28+stock draw
          draw store+1 0+28 store+waste
        status: STATUS_STUCK
        score: 1275
      a cell, won:
        variant: pyramid
        rules: {cells: 1}
        number: "6"
        moves: >-
          24+25 26 stock 19 draw draw store+waste draw 22+stock waste+stock 21+stock 15+23 16+18
          10+17 11+stock draw 6+stock draw draw draw draw 13+stock 12+stock 7+8 4+stock 28+stock
          stock waste+stock waste+stock 27+stock waste+stock 3+20 14+waste 9+stock 1+5 2+waste
          0+waste
        status: STATUS_WON
        score: 1290
      piles and a cell, won:
        variant: apophis
        rules: {cells: 1, passes: 1, win: WIN_PYRAMID}
        number: "11"
        moves: >-
          25+26 19+21 draw draw pile0+pile2 23+pile1 draw pile1 24+pile0 draw 27+pile2 pile1+pile2
          pile0+pile2 20+22 15+18 13+17 12+pile1 draw 16+pile0 11+pile2 7 draw pile0 draw 8+pile2
          4+14 pile0+pile1 draw 10+pile1 6 store+9 5+pile0 2+28 pile0+pile2 store+3 1+28 0+pile1
        status: STATUS_WON
        score: 1285
      two piles and automatic kings, won:
        variant: relaxed-pyramid
        rules: {wastePiles: 2, drawCount: 2, autoKings: true}
        number: "6"
        moves: >-
          24+25 draw draw pile0+stock 22+pile1 21+stock 15+23 16+18 10+17 11+stock draw 6+pile1 draw
          draw 13+stock 27+stock draw pile0+stock pile0+stock 12+stock 7+8 3+20 14+pile0 draw
          9+pile1 5+pile0 redeal draw 4+stock 1+pile1 pile0+stock draw 2+pile1 0+pile0
        status: STATUS_WON
        score: 1290
      face down with a reserve and cells, won:
        variant: dark-pyramid
        rules: {reserve: 3, cells: 2, autoKings: true}
        number: "1"
        moves: >-
          22+27 23+26 16+20 draw draw waste+stock draw draw 25+stock 19+21 15+waste 10+30 draw
          waste+stock store+24 18+28 12+13 draw waste+stock 11+stock 7+stock 29+stock 5+stock draw
          4+stock waste+stock 2+31 6+stock waste+stock 3+stock waste+stock store+1 0+31
        status: STATUS_WON
        score: 1290
      cheops with a reserve, won:
        variant: cheops
        rules: {reserve: 6}
        number: "187"
        moves: >-
          27+29 26+33 28+31 21+32 24+30 20+stock 25+stock 18+19 23+stock 17+stock 14+22 13+16 9+11
          draw 12+stock 8+stock 15+stock 10+waste 7+stock 5+stock 6+stock draw waste+stock 4+stock
          3+stock 1+2 draw waste+stock 0+stock
        status: STATUS_WON
        score: 1280
