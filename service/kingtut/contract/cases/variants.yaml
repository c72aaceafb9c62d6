cases:
  - name: the six variants and their rules
    steps:
      - ListVariants: {}
        expect:
          variants: !includes
            - id: king-tut
              name: &text !matches '\S'
              description: *text
              slots: !length 28
              rules: &king-tut
                rows: 7
                decks: 1
                drawCount: 3
                passes: 0
                pairing: PAIRING_SUM_13
                stockPlayable: false
                faceDown: false
                win: WIN_PYRAMID
                autoKings: false
                coverPairs: false
            - id: relaxed-pyramid
              <<: &named {name: *text, description: *text, slots: !length 28}
              rules: &relaxed {<<: *king-tut, drawCount: 1, passes: 3, stockPlayable: true}
            - {<<: *named, id: pyramid, rules: {<<: *relaxed, win: WIN_ALL_CARDS}}
            - {<<: *named, id: dark-pyramid, rules: {<<: *relaxed, faceDown: true}}
            - <<: *named
              id: cheops
              rules: {<<: *relaxed, passes: 1, pairing: PAIRING_NEIGHBORS, win: WIN_ALL_CARDS}
            - <<: *named
              id: double-pyramid
              slots: !length 45
              rules: {<<: *relaxed, rows: 9, decks: 2, win: WIN_ALL_CARDS}
        keep: list
      - NewGame: {}
        expect:
          game: {variant: king-tut, rules: *king-tut}
          slots: $list.variants.0.slots
      - ListVariants: {}
        expect: {variants: !starts [{id: king-tut}]}

  - name: the layout of three rows
    steps:
      - NewGame: {houseRules: {rows: 3}}
        expect: &layout
          slots:
            - {row: 0, column: 0, coveredBy: [1, 2]}
            - {row: 1, column: 0, coveredBy: [3, 4]}
            - {row: 1, column: 1, coveredBy: [4, 5]}
            - {row: 2, column: 0, coveredBy: []}
            - {row: 2, column: 1, coveredBy: []}
            - {row: 2, column: 2, coveredBy: []}
      - GetGame: {state: $game.state}
        expect: *layout

  - name: an id forgives case, spaces and underscores
    steps:
      - NewGame: {variant: $given, number: "1"}
        expect: {game: {variant: $id}}
    each:
      King Tut: {given: King Tut, id: king-tut}
      DARK_PYRAMID: {given: DARK_PYRAMID, id: dark-pyramid}
      padded: {given: " Cheops ", id: cheops}

  - name: an unknown variant lists the known
    steps:
      - NewGame: {variant: klondike}
        refused: {reason: UNKNOWN_VARIANT, message: !matches '(?s)(?=.*king-tut)(?=.*cheops)'}

  - name: house rules override, zero and false included
    steps:
      - NewGame: {variant: dark-pyramid, houseRules: $rules}
        expect: &overridden {game: {variant: dark-pyramid, rules: $rules}}
      - GetGame: {state: $game.state}
        expect: *overridden
    each:
      zero and false: {rules: {passes: 0, stockPlayable: false, faceDown: false}}
      least: {rules: {rows: 1, decks: 1, drawCount: 1, passes: 1}}
      most: {rules: {rows: 9, decks: 2, drawCount: 5, passes: 100}}
      enums: {rules: {pairing: PAIRING_NEIGHBORS, win: WIN_ALL_CARDS}}
      switches: {rules: {faceDown: false, coverPairs: true, autoKings: true}}

  - name: an unspecified enum value means the default
    steps:
      - NewGame:
          variant: cheops
          houseRules: {pairing: PAIRING_UNSPECIFIED, win: WIN_UNSPECIFIED}
          assistance: ASSISTANCE_UNSPECIFIED
        expect:
          game:
            rules: {pairing: PAIRING_NEIGHBORS, win: WIN_ALL_CARDS}
            assistance: ASSISTANCE_HINTS

  - name: bad house rules
    steps:
      - NewGame: {houseRules: $rules}
        refused: INVALID_RULES
    each:
      no rows: {rules: {rows: 0}}
      ten rows: {rules: {rows: 10}}
      three decks: {rules: {decks: 3}}
      draw none: {rules: {drawCount: 0}}
      draw six: {rules: {drawCount: 6}}
      negative passes: {rules: {passes: -1}}
      101 passes: {rules: {passes: 101}}
      cover pairs face down: {rules: {coverPairs: true, faceDown: true}}
