# The bottom row of deal 1 is AS AH 3C 4C 5C TS QH in slots 21 to 27; its stock begins 4H AC 4D 7S.
cases:
  - name: a draw turns three cards, and an older state is an undo
    steps:
      - NewGame: {number: "1"}
        keep: dealt
      - &draw
        ApplyMoves: {state: $dealt.game.state, moves: !moves draw}
        expect:
          events: [{moveIndex: 0, drawn: {cards: [4H, AC, 4D]}}]
          game: {id: $dealt.game.id, moveCount: 1, table: {waste: [4H, AC, 4D], stockCount: 21}}
      - ApplyMoves: {state: $dealt.game.state, moves: []}
        expect: {events: [], game: !anonymous $dealt.game}
      - *draw

  - name: a listed move can be sent as it is, and slots go in any order
    steps:
      - NewGame: {number: "1"}
        keep: dealt
      - ApplyMoves: {state: $game.state, moves: [$game.legalMoves.0]}
        expect: {game: {score: 5, table: {discardCount: 2}}}
      - ApplyMoves: {state: $dealt.game.state, moves: [{remove: {slots: [27, 21]}}]}
        expect:
          events: [{removed: {cards: [AS, QH], slots: [21, 27], automatic: false}}]
          game: {table: {exposed: [22, 23, 24, 25, 26]}}

  - name: events come in order, up to the win
    steps:
      - ApplyMoves:
          state:
            position: {houseRules: {rows: 2}, pyramid: [7S, 6H, 7C], waste: [6D], moveCount: 10}
          moves: !moves redeal draw 1+2 0+waste
        expect:
          events:
            - {moveIndex: 0, redealt: {}}
            - {moveIndex: 1, drawn: {cards: [6D]}}
            - {moveIndex: 2, removed: {cards: [6H, 7C], slots: [1, 2], waste: false}}
            - {moveIndex: 2, rowCleared: {row: 1}}
            - {moveIndex: 3, removed: {cards: [7S, 6D], slots: [0], waste: true, stock: false}}
            - {moveIndex: 3, rowCleared: {row: 0}}
            - {moveIndex: 3, won: {}}
          # 28 removals and two rows.
          game: {status: STATUS_WON, score: 890, moveCount: 14, legalMoves: [], receipt: ""}

  - name: kings leave by themselves, uncounted
    steps:
      - ApplyMoves:
          state:
            position: {houseRules: {rows: 2, autoKings: true}, pyramid: [KS, 6H, 7C], stock: [KD]}
          moves: !moves draw 1+2
        expect:
          events: !includes
            - {moveIndex: 0, removed: {cards: [KD], waste: true, automatic: true}}
            - {moveIndex: 1, removed: {cards: [KS], slots: [0], automatic: true}}
          game: {status: STATUS_WON, moveCount: 2}

  - name: a refusal in deal 1
    steps:
      - NewGame: {number: "1", variant: $variant}
      - ApplyMoves: {state: $game.state, moves: $moves}
        refused: {reason: $reason, moveIndex: $at}
    each:
      no kind: {<<: &bad {variant: king-tut, at: "0", reason: INVALID_MOVE}, moves: [{}]}
      no cards: {<<: *bad, moves: [{remove: {}}]}
      three cards: {<<: *bad, moves: !moves 21+22+23}
      a slot twice: {<<: *bad, moves: !moves 21+21}
      slot past the end: {<<: *bad, moves: !moves 21+28}
      negative slot: {<<: *bad, moves: [{remove: {slots: [-1, 21]}}]}
      empty slot: {<<: *bad, moves: !moves 21+27 22+27, reason: NO_CARD, at: "1"}
      empty waste: {<<: *bad, moves: !moves 21+waste, reason: NO_CARD}
      the stock's top: {<<: *bad, moves: !moves 21+stock, reason: STOCK_NOT_PLAYABLE}
      covered pair: {<<: *bad, moves: !moves 2+24, reason: CARD_COVERED}
      covered king: {<<: *bad, moves: !moves 17, reason: CARD_COVERED}
      half covered: {<<: *bad, moves: !moves 23+26 17, reason: CARD_COVERED, at: "1"}
      total of 7: {<<: *bad, moves: !moves 23+24, reason: NOT_A_PAIR}
      a queen alone: {<<: *bad, moves: !moves 27, reason: NOT_A_PAIR}
      under the waste's top: {<<: *bad, moves: !moves draw 27+waste, reason: NOT_A_PAIR, at: "1"}
      13 in Cheops: {<<: *bad, variant: cheops, moves: !moves 21+27, reason: NOT_A_PAIR}
      ninth draw: {<<: *bad, moves: !times [!moves draw, 9], reason: STOCK_EMPTY, at: "8"}
      early redeal: {<<: *bad, moves: !moves draw redeal, reason: STOCK_NOT_EMPTY, at: "1"}
      form before stock: {<<: *bad, moves: !moves 99+stock}
      stock before empty: {<<: *bad, moves: !moves waste+stock, reason: STOCK_NOT_PLAYABLE}
      empty before covered: {<<: *bad, moves: !moves 0+waste, reason: NO_CARD}
      covered before pair: {<<: *bad, moves: !moves 0+21, reason: CARD_COVERED}
      first move first: {<<: *bad, moves: !moves 23+24 99, reason: NOT_A_PAIR}

  - name: a refusal in a position
    steps:
      - ApplyMoves: {state: {position: $position}, moves: !moves $moves}
        refused: {reason: $reason, moveIndex: $at}
    each:
      won:
        position: &king {houseRules: {rows: 1}, pyramid: [KS], stock: [6D, 7D]}
        moves: 0 draw
        reason: GAME_OVER
        at: "1"
      won before form: {position: *king, moves: 0 99, reason: GAME_OVER, at: "1"}
      last pass:
        position: {<<: *king, houseRules: {rows: 1, passes: 2}}
        moves: draw redeal draw redeal
        reason: NO_PASSES_LEFT
        at: "3"
      nothing to redeal:
        position: {houseRules: {rows: 1, passes: 1}, pyramid: [KS]}
        moves: redeal
        reason: NO_CARD
        at: "0"
      empty playable stock:
        position: {variant: pyramid, houseRules: {rows: 1}, pyramid: [6S], waste: [7D]}
        moves: 0+stock
        reason: NO_CARD
        at: "0"
      king and ace as neighbors:
        position: &ends {variant: cheops, houseRules: {rows: 1}, pyramid: [KS], stock: [AD, AH, KD]}
        moves: 0+stock
        reason: NOT_A_PAIR
        at: "0"
      king alone as neighbors: {position: *ends, moves: "0", reason: NOT_A_PAIR, at: "0"}
      cover pair without the rule:
        position: {houseRules: {rows: 2}, pyramid: [7S, 6H, ""]}
        moves: 0+1
        reason: CARD_COVERED
        at: "0"
      cover pair under two cards:
        position: {houseRules: {rows: 2, coverPairs: true}, pyramid: [7S, 6H, KC]}
        moves: 0+1
        reason: CARD_COVERED
        at: "0"
      a million moves:
        position: {<<: *king, moveCount: 999999}
        moves: draw redeal
        reason: MOVE_LIMIT_REACHED
        at: "1"

  - name: a call takes 2,000 moves
    steps:
      - ApplyMoves: {state: {position: *king}, moves: !times [!moves draw redeal, 1000]}
        expect: {game: {moveCount: 2000, table: {passNumber: 1001}}}
      # The request is judged before its state.
      - ApplyMoves: {state: {sealed: x}, moves: !times [!moves draw, 2001]}
        refused: TOO_MANY_MOVES

  - name: stuck waits until the stock has been seen
    steps:
      - GetGame:
          state: {position: {houseRules: {rows: 2}, pyramid: [7S, 6H, ""], stock: [5D, 8D]}}
        expect: {game: {status: STATUS_PLAYING}}
      - ApplyMoves: {state: $game.state, moves: !moves draw}
        expect: {game: {status: STATUS_STUCK, legalMoves: !moves redeal}}
      - ApplyMoves: {state: $game.state, moves: !moves redeal}
        expect: {game: {status: STATUS_STUCK, legalMoves: !moves draw}}

  - name: stuck counts only the cards that draws turn up
    steps:
      - GetGame:
          state: {position: {houseRules: {rows: 1}, pyramid: [7S], waste: $waste}}
        expect: {game: {status: $status}}
    each:
      the six comes third: {waste: [5D, 8D, 6H, 4C, 9C], status: STATUS_PLAYING}
      the six is skipped: {waste: [5D, 6H, 8D, 4C, 9C], status: STATUS_STUCK}

  - name: a refused removal has its facts, and never an unseen card
    since: "1.1"
    steps:
      - NewGame: {number: "1", variant: $variant}
      - ApplyMoves: {state: $game.state, moves: !moves $moves}
        refused: {reason: $reason, cards: $cards, slots: $slots, total: $total, slot: $slot}
    each:
      no pair:
        <<: &facts {variant: king-tut, reason: NOT_A_PAIR, total: null, slot: null}
        moves: 23+24
        cards: "3C,4C"
        slots: "23,24"
        total: "7"
      with the waste: {<<: *facts, moves: draw 27+waste, cards: "QH,4D", slots: "27", total: "16"}
      neighbors: {<<: *facts, variant: cheops, moves: 21+27, cards: "AS,QH", slots: "21,27"}
      covered:
        {<<: *facts, moves: 2+24, reason: CARD_COVERED, cards: "9H,4C", slots: "2,24", total: "13", slot: "2"}
      face down:
        {<<: *facts, variant: dark-pyramid, moves: 2+24, reason: CARD_COVERED, cards: "??,4C", slots: "2,24", slot: "2"}
      the stock's top:
        {<<: *facts, moves: 21+stock, reason: STOCK_NOT_PLAYABLE, cards: "AS,??", slots: "21"}
      an empty slot:
        {<<: *facts, moves: 21+27 27, reason: NO_CARD, cards: null, slots: "27", slot: "27"}
