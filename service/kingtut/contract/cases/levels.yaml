# Layouts and challenges. Deal 1 begins JD 2D 9H JC 5D 7H.
since: "1.1"
cases:
  - name: variants with a layout are listed only when asked for
    steps:
      - ListVariants: {}
        expect:
          variants: !none-of [!includes [{rules: {layout: !matches '.'}}]]
      - ListVariants: {all: true}
        expect:
          variants: !includes
            - {id: king-tut, rules: {layout: null, challenge: null}, ruleSentences: &told !starts [!matches '\S']}
            - id: triangle
              slots: !length 28
              ruleSentences: *told
              rules: &pyramid
                rows: 7
                decks: 1
                drawCount: 1
                passes: 3
                pairing: PAIRING_SUM_13
                stockPlayable: true
                win: WIN_ALL_CARDS
                layout: a.a.a.a.a.a.a/.a.a.a.a.a.a/..a.a.a.a.a/...a.a.a.a/....a.a.a/.....a.a/......a
            - {id: giza, slots: !length 52, rules: {<<: *pyramid, rows: 10, passes: 1, layout: &any !matches b}}
            - {id: pharaohs, slots: !length 52, rules: {<<: *pyramid, rows: 13, passes: 1, layout: *any}}
            - {id: two-pyramids, slots: !length 56, rules: {<<: *pyramid, decks: 2, layout: *any}}
            - {id: up-and-down, slots: !length 56, rules: {<<: *pyramid, decks: 2, layout: *any}}

  - name: a picture gives the slots, and has one spelling
    steps:
      - NewGame: {number: "1", houseRules: {layout: $picture}, open: $open}
        expect: &pictured
          game:
            rules: {rows: 3, layout: .b/a.a/./a}
            table: {pyramid: [JD, 2D, 9H, JC], exposed: [0, 1, 2], stockCount: 48}
          slots:
            - {row: 1, column: 0, x: 0, y: 1, coveredBy: []}
            - {row: 1, column: 1, x: 2, y: 1, coveredBy: []}
            - {row: 2, column: 0, x: 0, y: 3, coveredBy: []}
            - {row: 0, column: 0, x: 1, y: 0, coveredBy: [0, 1]}
          ruleSentences: *told
      - GetGame: {state: $game.state}
        expect: *pictured
    each:
      dots and slashes: {picture: .b/a.a/./a, open: false}
      spaces and line ends: {picture: " b \r\na a\n\na..\n", open: true}

  - name: rows alone replaces a layout by a plain pyramid
    steps:
      - NewGame: {variant: triangle, houseRules: {rows: 7}, open: $open}
        expect: &plain
          game: {variant: triangle, rules: {rows: 7, layout: null}}
          slots: !starts [{x: 6, y: 0, coveredBy: [1, 2]}]
      - GetGame: {state: $game.state}
        expect: *plain
    each:
      sealed: {open: false}
      open: {open: true}

  - name: a bad level names its fault
    steps:
      - NewGame: {houseRules: $rules}
        refused: {reason: INVALID_RULES, message: !matches $names}
    each:
      no card: {rules: {layout: ""}, names: '(?i)card'}
      a digit: {rules: {layout: a/a.1}, names: '(?i)line 2'}
      cards that overlap: {rules: {layout: a/a/aa}, names: '(?i)line 3'}
      a long line: {rules: {layout: !join [!times [., 32], a]}, names: "32"}
      17 lines: {rules: {layout: !times [a/, 17]}, names: "16"}
      65 cards: {rules: {decks: 2, layout: !times [a.a.a.a.a/, 13]}, names: "64"}
      more cards than the deck: {rules: {layout: !times [a.a.a.a.a/, 11]}, names: "52"}
      rows that disagree: {rules: {rows: 7, layout: a/a}, names: rows}
      an empty challenge: {rules: {challenge: {}}, names: challenge}
      a rank alone: {rules: {challenge: {rank: 1}}, names: count}
      rank 14: {rules: {challenge: {rank: 14, count: 1}}, names: rank}
      five aces: {rules: {challenge: {rank: 1, count: 5}}, names: count}
      an impossible score: {rules: {challenge: {score: 1291}}, names: "1,?290"}
      2,001 moves: {rules: {challenge: {moveLimit: 2001}}, names: "2,?000"}

  - name: a target wins early, and the receipt states the challenge
    steps:
      - NewGame:
          number: "1"
          houseRules: {challenge: &asked {rank: 1, count: 1, score: 10, moveLimit: 2}}
        expect:
          game:
            rules: {challenge: *asked}
            progress: {cards: {reached: 0, needed: 1, met: false}, movesLeft: 2}
          ruleSentences: !includes [!matches 2 moves]
      - ApplyMoves: {state: $game.state, moves: !moves 21+27}
        expect:
          game:
            status: STATUS_PLAYING
            progress:
              cards: {reached: 1, needed: 1, met: true}
              score: {reached: 5, needed: 10, met: false}
              movesLeft: 1
      - ApplyMoves: {state: $game.state, moves: !moves 23+26}
        expect:
          events: !includes [{won: {}}]
          game: {status: STATUS_WON, loss: null, legalMoves: [], progress: {movesLeft: 0}}
      - receipt: $game.receipt
        expect: {rules: {challenge: *asked}, score: 10}

  - name: a lost game says why, and takes no move
    steps:
      - ApplyMoves:
          state:
            position: {houseRules: {rows: 1, challenge: $challenge}, pyramid: [KS], stock: [6D, 7D]}
          moves: !moves $move
        expect: {game: {status: STATUS_LOST, loss: $loss, legalMoves: []}}
      - ApplyMoves: {state: $game.state, moves: !moves redeal}
        refused: {reason: GAME_OVER, moveIndex: "0"}
    each:
      out of moves: {challenge: {moveLimit: 1}, move: draw, loss: LOSS_OUT_OF_MOVES}
      target missed: {challenge: {rank: 6, count: 4}, move: "0", loss: LOSS_TARGET_MISSED}

  - name: kings leave after the last move, until the target is met
    steps:
      - ApplyMoves:
          state:
            position:
              houseRules: {rows: 2, autoKings: true, challenge: {rank: 13, count: 3, moveLimit: 1}}
              pyramid: [KS, 6H, 7C]
              stock: [KD]
          moves: !moves 1+2
        expect: {game: {status: STATUS_WON, moveCount: 1, table: {stockCount: 1}}}

  - name: rows earn their points in any order
    steps:
      - ApplyMoves:
          state: {position: {houseRules: {layout: a/./a.a}, pyramid: [KS, 6H, 7C]}}
          moves: !moves 0 1+2
        expect:
          events:
            - {removed: {slots: [0]}, points: 5}
            - {rowCleared: {row: 0}, points: 500}
            - {removed: {slots: [1, 2]}, points: 5}
            - {rowCleared: {row: 1}, points: 250}
            - {won: {}, points: null}

  - name: a slot is not empty under a card
    steps:
      - GetGame: {state: {position: {houseRules: {layout: b/a}, pyramid: [KS, ""]}}}
        refused: INVALID_POSITION

  - name: a level is dealt winnable, solved, and won with a receipt
    steps:
      - NewGame: {variant: $variant, houseRules: $rules, winnable: true, assistance: ASSISTANCE_FULL}
      - Solve: {state: $game.state, timeLimit: 20s}
        expect: {verdict: VERDICT_WINNABLE}
        keep: solution
      - ApplyMoves: {state: $game.state, moves: $solution.moves}
        expect: {game: {status: STATUS_WON, score: $solution.score, receipt: !matches '\S'}}
    each:
      pharaohs: {variant: pharaohs, rules: {}}
      four aces: {variant: giza, rules: {challenge: {rank: 1, count: 4, moveLimit: 20}}}

  - name: advice keeps to the move limit
    steps:
      - Hint:
          state: &last-move
            position:
              houseRules: {layout: a.a.a, challenge: {rank: 13, count: 4, moveLimit: 1}}
              pyramid: [6H, 7C, KS]
        expect: {move: !move "2"}
      - RateMoves: {state: *last-move}
        expect:
          ratings: !any-order
            - {move: !move "2", verdict: VERDICT_WINNABLE}
            - {move: !move 0+1, verdict: VERDICT_UNWINNABLE}
      - ReviewGame: {state: *last-move, moves: !moves 0+1}
        expect: {verdict: VERDICT_WINNABLE, betterMove: !move "2", winnableAfter: 0}

  - name: a level has one daily deal, however its picture is spelled
    needs: [daily]
    steps:
      - NewGame: {daily: &day {date: "2024-02-29"}, houseRules: {layout: .a/a.a/a.a}}
        keep: first
      - NewGame: {daily: *day, houseRules: {layout: " a\na a \na a\n"}}
        expect: {game: !anonymous $first.game}

  # Their moves and endings come from an independent implementation of the rules.
  - name: whole game
    steps:
      - play: {variant: $variant, houseRules: $rules, number: $number}
        moves: $moves
        per_call: 20
        expect: {game: {status: $status, score: $score}}
    each:
      triangle:
        variant: triangle
        rules: {}
        number: "3"
        moves: >-
          draw draw draw stock draw draw draw draw draw stock draw draw draw draw draw draw draw
          draw waste+stock 27+stock draw draw draw draw redeal draw draw draw draw draw 26+stock
          waste+stock 24+stock 21 waste+stock 17+25 12+23 20+22 16+stock 18+waste 13+19 7+stock
          11+stock 6+stock 0 14+stock 8+waste 15+stock 1+9 2+waste draw 10+stock waste+stock 5+stock
          3+4
        status: STATUS_WON
        score: 1290
      giza:
        variant: giza
        rules: {}
        number: "135"
        moves: >-
          47+49 17+48 50 46 21+40 13+45 43 39+41 35+42 9+37 36+51 19+44 18+38 23+32 10+33 15+16 8+20
          22+29 0+31 11+14 28+34 6+30 1+2 26 12+27 7+25 3+24 4+5
        status: STATUS_WON
        score: 1365
      pharaohs:
        variant: pharaohs
        rules: {}
        number: "1"
        moves: >-
          2+30 24+49 27+29 23+26 20+50 25+46 18+28 19+22 14 17 13+21 9 15+47
        status: STATUS_STUCK
        score: 140
      two pyramids:
        variant: two-pyramids
        rules: {}
        number: "39"
        moves: >-
          26+49 51+52 22 draw 23+stock draw 25+stock draw draw 55+stock draw waste+stock draw
          19+stock 53+stock draw draw 50+stock 44+54 48 draw 16+stock draw waste+stock draw stock
          draw 21+stock 24+stock 27+stock waste+stock 15+47 17+stock 10+43 draw stock 20+stock
          14+waste draw stock waste+stock 38+stock draw 46+stock 18+41 13 stock draw draw draw
          9+stock draw 45+stock 40+waste 12+stock 36+39 35+waste 32+waste draw stock draw 11+stock
          6+42 8+37 redeal 33+stock 34+stock draw draw draw draw 31+stock 29+30 5+stock 7+stock draw
          draw 4+stock draw redeal 28+stock 3+stock 1+2 draw draw 0+stock waste+stock waste+stock
        status: STATUS_WON
        score: 1430
      up and down:
        variant: up-and-down
        rules: {}
        number: "5"
        moves: >-
          22+24 27 draw 25+stock stock 18+stock draw 55+stock stock 53+stock 21+stock 26+50 15+19
          20+23 14+17 46+54 51+52 47+waste 16+42 48+49 10 draw 41+stock 36+45 13+stock 43+stock 9+37
          draw draw 40+stock 11+stock 6+stock draw waste+stock 44+stock stock waste+stock 38+waste
          31 draw 39+stock 35+stock 30+stock 29+stock draw stock 28+stock draw 33+stock draw draw
          34+stock draw waste+stock 32+stock draw draw 12+stock 8+stock 7+waste waste+stock draw
          waste+stock waste+stock 5+waste 3+waste stock redeal 4+stock 2+stock draw 1+stock 0+waste
        status: STATUS_WON
        score: 1430
      a diamond with cover pairs:
        variant: king-tut
        rules: {layout: ...a/..a.a/.a.a.a/..a.a/...a, coverPairs: true}
        number: "1"
        moves: >-
          8 draw draw waste draw waste draw draw draw draw draw draw draw draw 7+waste 6+waste draw
          5+waste draw draw 3+waste draw redeal draw draw draw draw draw draw draw draw draw draw
          4+waste draw draw draw redeal draw draw draw draw draw draw 2+waste 0+1
        status: STATUS_WON
        score: 1125
      face down with automatic kings:
        variant: dark-pyramid
        rules: {layout: a.a.a/a.a.a/.b.b/..b, autoKings: true}
        number: "1"
        moves: >-
          draw draw draw waste+stock draw draw draw draw draw draw draw draw draw draw draw draw
          draw draw draw draw draw waste+stock draw draw 7+stock draw waste+stock draw waste+stock
          draw draw draw 5+stock draw draw draw 6+stock draw 3+stock draw redeal draw draw draw
          0+stock draw draw draw draw draw draw 2+stock draw draw draw draw draw draw draw draw draw
          4+stock draw draw draw draw draw draw draw redeal draw draw draw draw draw 1+stock
        status: STATUS_WON
        score: 1080
      four aces, missed:
        variant: king-tut
        rules: {challenge: {rank: 1, count: 4}}
        number: "210"
        moves: >-
          23+25 draw draw waste 22+waste draw draw draw draw 16+waste draw draw 24+waste 27+waste 18
          17+26 11+12 7+21 redeal draw 20+waste draw draw draw draw 15+waste draw 19+waste 13 draw
          redeal draw draw draw 14+waste 8+9 draw 5+waste 4+waste 2+10 draw draw 6+waste redeal draw
          draw 3+waste 1+waste 0
        status: STATUS_LOST
        score: 1265
      a score in 45 moves:
        variant: relaxed-pyramid
        rules: {challenge: {score: 200, moveLimit: 45}}
        number: "1"
        moves: >-
          21+27 23+26 draw draw draw draw draw waste+stock draw draw 25+stock 19+22 16+20 15+waste
          10+waste 14 draw waste+stock draw waste+stock draw draw draw draw draw draw draw draw
          24+stock 17 draw draw redeal 18+stock 12+13 8 9 draw draw draw 11+stock
        status: STATUS_WON
        score: 240
