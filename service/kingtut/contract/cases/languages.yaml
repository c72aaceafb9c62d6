# What a frontend needs to word the rules and refusals in another language.
since: "1.2"
cases:
  - name: a variant and its games have the rules as phrases
    steps:
      - NewGame: {number: "1"}
        expect: &phrased
          ruleSentences: !length 7
          rulePhrases:
            - {id: rule.goal.clear, args: {clear: pyramid, moves: "0"}}
            - {id: rule.deal, args: {shape: pyramid, cards: "28", decks: "1"}}
            - {id: rule.pairs.sum13, args: {}}
            - {id: rule.king.alone, args: {}}
            - {id: rule.usable.waste, args: {}}
            - {id: rule.draw, args: {cards: "3", passes: "0"}}
            - {id: rule.score.rows, args: {removal: "5", bonuses: "500, 250, 150, 100, 75, 50, 25"}}
      - GetGame: {state: $game.state}
        expect: *phrased
      - ListVariants: {}
        expect: {variants: !starts [*phrased]}

  - name: the phrases follow the house rules
    steps:
      - NewGame: {number: "1", houseRules: $rules}
        expect: {rulePhrases: !includes [$phrase]}
    each:
      cards:
        rules: {challenge: {rank: 10, count: 2}}
        phrase: {id: rule.goal.cards, args: {count: "2", rank: T, moves: "0"}}
      score:
        rules: {challenge: {score: 1200, moveLimit: 1000}}
        phrase: {id: rule.goal.score, args: {score: "1200", moves: "1000"}}
      cards and score:
        rules: {challenge: {rank: 1, count: 4, score: 50}}
        phrase: {id: rule.goal.cardsAndScore, args: {count: "4", rank: A, score: "50", moves: "0"}}
      move limit: {rules: {challenge: {moveLimit: 20}}, phrase: {id: rule.whatIsAMove}}
      falling short:
        rules: {win: WIN_ALL_CARDS, challenge: {score: 50}}
        phrase: {id: rule.fallShort, args: {clear: all}}
      layout:
        rules: {layout: a/a, decks: 2}
        phrase: {id: rule.deal, args: {shape: layout, cards: "2", decks: "2"}}
      neighbors: {rules: {pairing: PAIRING_NEIGHBORS}, phrase: {id: rule.pairs.neighbors}}
      automatic kings: {rules: {autoKings: true}, phrase: {id: rule.king.automatic}}
      playable stock: {rules: {stockPlayable: true}, phrase: {id: rule.usable.wasteAndStock}}
      no waste: {rules: &whole {layout: !times [a.a.a.a/, 13]}, phrase: {id: rule.usable.layout}}
      no stock: {rules: *whole, phrase: {id: rule.noStock}}
      cover pairs: {rules: {coverPairs: true}, phrase: {id: rule.coverPairs}}
      face down: {rules: {faceDown: true}, phrase: {id: rule.faceDown}}
      one row: {rules: {rows: 1}, phrase: {id: rule.score.oneRow, args: {removal: "5", bonus: "500"}}}

  - name: a rule out of range is named with its range
    steps:
      - NewGame: {houseRules: $rules}
        refused: {reason: INVALID_RULES, field: $field, min: $min, max: $max}
    each:
      rows: {rules: {rows: 10}, field: rows, min: "1", max: "9"}
      decks: {rules: {decks: 3}, field: decks, min: "1", max: "2"}
      draw count: {rules: {drawCount: 0}, field: drawCount, min: "1", max: "5"}
      passes: {rules: {passes: -1}, field: passes, min: "0", max: "100"}
      too big for one deck: {rules: {layout: !times [a.a.a.a.a/, 11]}, field: decks, min: "2", max: "2"}

  - name: any other bad rule is named alone
    steps:
      - NewGame: {houseRules: $rules}
        refused: {reason: INVALID_RULES, field: $field, min: null, max: null, excludes: null}
    each:
      no card: {rules: {layout: ""}, field: layout}
      cards that overlap: {rules: {layout: aa}, field: layout}
      17 lines: {rules: {layout: !times [a/, 17]}, field: layout}
      65 cards: {rules: {decks: 2, layout: !times [a.a.a.a.a/, 13]}, field: layout}
      rows that disagree: {rules: {rows: 7, layout: a/a}, field: rows}
      an empty challenge: {rules: {challenge: {}}, field: challenge}
      a rank alone: {rules: {challenge: {rank: 1}}, field: challenge}
      five aces: {rules: {challenge: {rank: 1, count: 5}}, field: challenge}
      an impossible score: {rules: {challenge: {score: 1291}}, field: challenge}
      2,001 moves: {rules: {challenge: {moveLimit: 2001}}, field: challenge}

  - name: rules that exclude each other are both named
    steps:
      - NewGame: {houseRules: {coverPairs: true, faceDown: true}}
        refused: {reason: INVALID_RULES, field: coverPairs, excludes: faceDown}

  - name: a bad request for a deal names its field
    steps:
      - NewGame: $request
        refused: {reason: INVALID_REQUEST, field: $field}
    each:
      no number: {request: {number: x}, field: number}
      another shuffle's number: {request: {number: ms32000}, field: number}
      no date: {request: {daily: {date: "2023-02-29"}}, field: daily}
      no time: {request: {timeAllowed: 0s}, field: timeAllowed}

  - name: a game that cannot be copied is named
    steps:
      - NewGame: {number: "1", open: $open}
      - ApplyMoves: {state: $game.state, moves: !moves $moves}
      - NewGame: {sameDealAs: $game.state}
        refused: {reason: INVALID_REQUEST, field: sameDealAs}
    each:
      open: {open: true, moves: ""}
      begun: {open: false, moves: draw}
