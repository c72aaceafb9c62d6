# Whole games. Their moves and endings come from an independent implementation of the rules.
cases:
  - name: whole game
    steps:
      - play: {variant: $variant, houseRules: $rules, number: $number}
        moves: $moves
        per_call: $per_call
        expect:
          game:
            variant: $variant
            status: $status
            score: $score
            table: $table
      # The same game again, open and in one call.
      - NewGame: {variant: $variant, houseRules: $rules, number: $number, open: true}
      - ApplyMoves: {state: $game.state, moves: !moves $moves}
        expect: &open
          game: {status: $status, score: $score, table: $table, receipt: ""}
      - GetGame: {state: $game.state}
        expect: *open
    each:
      king-tut 1, stuck:
        variant: king-tut
        rules: {}
        number: "1"
        per_call: 25
        moves: >-
          21+27 23+26 draw draw draw 25+waste 19+22 16+20 14 15+waste 10+waste draw draw draw draw
          draw
        status: STATUS_STUCK
        score: 40
        table:
          pyramid: !cards >-
            JD 2D 9H JC 5D 7H 7C 5H KD KC - 5S AD QC - - - KS 9D - - - - - 4C - - -
          exposed: [24]
          stockCount: 0
          stockTop: ""
          waste: !cards >-
            4H AC 4D 7S 3S TD 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H
          passNumber: 1
      king-tut 80, won:
        variant: king-tut
        rules: {}
        number: "80"
        per_call: 1
        moves: >-
          23+27 21+25 draw draw 24+waste 17 draw draw draw draw draw 26+waste 20 19+waste draw
          18+waste 13+22 16 11+waste redeal draw draw draw 12+waste draw 15+waste draw 8+waste draw
          draw 10+waste 6+7 3+4 1+14 redeal draw draw draw draw 9+waste waste draw redeal draw draw
          draw 5+waste draw 2+waste draw redeal draw draw 0+waste
        status: STATUS_WON
        score: 1265
        table:
          pyramid: !cards "- - - - - - - - - - - - - - - - - - - - - - - - - - - -"
          exposed: []
          stockCount: 5
          stockTop: ""
          waste: !cards "9C 2C 4C JS 3S"
          passNumber: 5
      pyramid 1, stuck:
        variant: pyramid
        rules: {}
        number: "1"
        per_call: 25
        moves: >-
          21+27 23+26 draw draw draw draw draw waste+stock draw draw 25+stock 19+22 16+20 15+waste
          10+waste 14 draw waste+stock draw waste+stock draw draw draw draw draw draw draw draw
          24+stock 17 draw draw redeal 18+stock 12+13 8 9 draw draw draw 11+stock 7+stock draw
          5+stock draw 4+stock waste+stock 6+stock 3+stock draw redeal draw 2+stock
        status: STATUS_STUCK
        score: 525
        table:
          pyramid: !cards "JD 2D - - - - - - - - - - - - - - - - - - - - - - - - - -"
          exposed: [1]
          stockCount: 3
          stockTop: "7S"
          waste: !cards "AC"
          passNumber: 3
      pyramid 15, won:
        variant: pyramid
        rules: {}
        number: "15"
        per_call: 1
        moves: >-
          24 draw draw draw 22+stock 23+stock 17+stock 21+stock 15+stock 25+stock 26+stock draw
          18+stock stock 16+stock 11+27 10+12 20 draw waste+stock draw draw 19+stock draw 7+stock
          draw 6+stock draw redeal draw 3+stock 13+stock draw draw 8+stock 4 1+14 9+waste 5+waste
          2+stock waste+stock 0+stock
        status: STATUS_WON
        score: 1290
        table:
          pyramid: !cards "- - - - - - - - - - - - - - - - - - - - - - - - - - - -"
          exposed: []
          stockCount: 0
          stockTop: ""
          waste: []
          passNumber: 2
      relaxed-pyramid 1, stuck:
        variant: relaxed-pyramid
        rules: {}
        number: "1"
        per_call: 25
        moves: >-
          21+27 23+26 draw draw draw draw draw waste+stock draw draw 25+stock 19+22 16+20 15+waste
          10+waste 14 draw waste+stock draw waste+stock draw draw draw draw draw draw draw draw
          24+stock 17 draw draw redeal 18+stock 12+13 8 9 draw draw draw 11+stock 7+stock draw
          5+stock draw 4+stock waste+stock 6+stock 3+stock draw redeal draw 2+stock
        status: STATUS_STUCK
        score: 525
        table:
          pyramid: !cards "JD 2D - - - - - - - - - - - - - - - - - - - - - - - - - -"
          exposed: [1]
          stockCount: 3
          stockTop: "7S"
          waste: !cards "AC"
          passNumber: 3
      relaxed-pyramid 7, won:
        variant: relaxed-pyramid
        rules: {}
        number: "7"
        per_call: 1
        moves: >-
          22 21 draw 25+stock draw draw 24+stock 23+stock 17+waste draw 27+stock draw draw draw
          15+stock stock draw 18+stock 26+stock 19 12+13 16+20 14+waste draw 11+stock draw
          waste+stock 8+stock 10+stock draw draw redeal 7+stock 6+stock 9+stock 4+5 2+3 draw draw
          draw draw draw 1+stock redeal draw draw 0+stock
        status: STATUS_WON
        score: 1280
        table:
          pyramid: !cards "- - - - - - - - - - - - - - - - - - - - - - - - - - - -"
          exposed: []
          stockCount: 2
          stockTop: "4D"
          waste: !cards "9S 7C"
          passNumber: 3
      dark-pyramid 1, stuck:
        variant: dark-pyramid
        rules: {}
        number: "1"
        per_call: 25
        moves: >-
          21+27 23+26 draw draw draw draw draw waste+stock draw draw 25+stock 19+22 16+20 15+waste
          10+waste 14 draw waste+stock draw waste+stock draw draw draw draw draw draw draw draw
          24+stock 17 draw draw redeal 18+stock 12+13 8 9 draw draw draw 11+stock 7+stock draw
          5+stock draw 4+stock waste+stock 6+stock 3+stock draw redeal draw 2+stock
        status: STATUS_STUCK
        score: 525
        table:
          pyramid: !cards "?? 2D - - - - - - - - - - - - - - - - - - - - - - - - - -"
          exposed: [1]
          stockCount: 3
          stockTop: "7S"
          waste: !cards "AC"
          passNumber: 3
      dark-pyramid 7, won:
        variant: dark-pyramid
        rules: {}
        number: "7"
        per_call: 1
        moves: >-
          22 21 draw 25+stock draw draw 24+stock 23+stock 17+waste draw 27+stock draw draw draw
          15+stock stock draw 18+stock 26+stock 19 12+13 16+20 14+waste draw 11+stock draw
          waste+stock 8+stock 10+stock draw draw redeal 7+stock 6+stock 9+stock 4+5 2+3 draw draw
          draw draw draw 1+stock redeal draw draw 0+stock
        status: STATUS_WON
        score: 1280
        table:
          pyramid: !cards "- - - - - - - - - - - - - - - - - - - - - - - - - - - -"
          exposed: []
          stockCount: 2
          stockTop: "4D"
          waste: !cards "9S 7C"
          passNumber: 3
      cheops 1, stuck:
        variant: cheops
        rules: {}
        number: "1"
        per_call: 25
        moves: >-
          23+24 25+stock 17+27 21+stock 18+26 19+20 13+14 12+22 15+stock 8+9 5+stock 16+stock
          10+stock 11+stock draw 6+stock draw draw draw 7+stock waste+stock 3+waste draw draw
          4+stock 1+stock 2+stock 0+waste draw draw draw draw draw
        status: STATUS_STUCK
        score: 1260
        table:
          pyramid: !cards "- - - - - - - - - - - - - - - - - - - - - - - - - - - -"
          exposed: []
          stockCount: 0
          stockTop: ""
          waste: !cards "TH 2C 8D TC 6S 9C 2H 6H"
          passNumber: 1
      cheops 214, won:
        variant: cheops
        rules: {}
        number: "214"
        per_call: 1
        moves: >-
          22+27 21+stock 25+stock 24+stock 23+stock 16+18 26+stock 15+19 17+stock 10+20 13+stock
          12+stock 11+stock 6+14 8+9 draw 7+stock 3+5 waste+stock draw draw draw 4+stock 1+stock
          waste+stock 2+waste waste+stock draw 0+stock waste+stock draw waste+stock
        status: STATUS_WON
        score: 1280
        table:
          pyramid: !cards "- - - - - - - - - - - - - - - - - - - - - - - - - - - -"
          exposed: []
          stockCount: 0
          stockTop: ""
          waste: []
          passNumber: 1
      double-pyramid 1, stuck:
        variant: double-pyramid
        rules: {}
        number: "1"
        per_call: 25
        moves: >-
          37+40 36+42 41+43 28+34 33+39 draw draw 26+stock 31+stock draw draw draw draw draw draw
          draw draw draw draw draw draw stock draw draw draw draw draw draw 44+stock draw draw
          35+stock draw draw draw draw draw waste+stock draw draw draw draw 38+stock draw stock
          32+stock draw 27+stock 20 draw waste+stock draw stock 24+stock draw draw draw stock
          29+stock draw draw draw draw 25+stock 18+stock redeal draw draw draw draw draw draw draw
          draw 19+stock 13+30 draw draw 22+stock waste+stock draw draw draw draw draw 21+stock
          waste+stock draw draw draw 14+stock draw draw 9+stock draw draw draw draw draw draw draw
          draw draw draw draw draw 15+stock
        status: STATUS_STUCK
        score: 210
        table:
          pyramid: !cards >-
            3D 5H JC KH 5S 5H KC KC 8D - AS 8C 6C - - - 4C JS - - - - - 8S - - - - - - - - - - - - -
            - - - - - - - -
          exposed: [23]
          stockCount: 0
          stockTop: ""
          waste: !cards >-
            TH AH 7H QS QC 7C 3S QH 2S 4S 6D TD 9C 6C AD 6S JD TC 9H 3H 7S 9D TS TS 7H 3D 2C 3H 2D
            4C
          passNumber: 2
      double-pyramid 239, won:
        variant: double-pyramid
        rules: {}
        number: "239"
        per_call: 4
        moves: >-
          36+40 38+42 43+stock 34+stock draw draw draw stock draw draw 44+stock 37+stock 39+stock 28
          draw waste+stock draw 30+stock draw draw draw draw draw 29+stock waste+stock waste+stock
          stock draw 31+stock draw 21+stock 41+stock 33+35 draw draw draw waste+stock 23+stock stock
          draw waste+stock waste+stock draw draw stock stock draw draw draw draw draw draw 32+stock
          waste+stock 24+27 draw 17+stock draw waste+stock 25+stock 26+stock 20+22 16+stock 15+waste
          19+waste 10+waste waste+stock draw redeal 18+stock 13 draw 14+stock 9+waste 11+stock draw
          draw draw draw draw draw draw 6+stock draw draw 12+stock draw draw redeal draw 8+stock 5+7
          4 draw 3+stock draw 1+stock waste+stock waste+stock waste+stock draw 2+stock 0+waste
        status: STATUS_WON
        score: 1480
        table:
          pyramid: !cards >-
            - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - -
            -
          exposed: []
          stockCount: 0
          stockTop: ""
          waste: []
          passNumber: 3
      king-tut 1 autoKings, stuck:
        variant: king-tut
        rules: {autoKings: true}
        number: "1"
        per_call: 25
        moves: >-
          21+27 23+26 draw draw draw 25+waste 19+22 16+20 15+waste 10+24 18+waste 12+13 draw draw
          11+waste 7+waste 6+waste draw draw 5+waste draw
        status: STATUS_STUCK
        score: 335
        table:
          pyramid: !cards "JD 2D 9H JC 5D - - - - - - - - - - - - - - - - - - - - - - -"
          exposed: [3, 4]
          stockCount: 0
          stockTop: ""
          waste: !cards "4H AC 4D 7S 3S TD 2C JH 7D QS 6C 3D 8C TC 9C 2H 6H"
          passNumber: 1
      king-tut 46 autoKings, won:
        variant: king-tut
        rules: {autoKings: true}
        number: "46"
        per_call: 25
        moves: >-
          24+27 17+25 18+22 draw draw draw draw draw 21+waste draw draw draw redeal draw draw
          15+waste 26+waste 12+waste draw draw draw draw draw 16+waste 10+19 8+20 9+11 5+7 draw
          redeal draw 4+waste draw draw draw 6+waste draw draw 3+waste 1+waste draw redeal draw
          2+waste draw draw draw 0+waste
        status: STATUS_WON
        score: 1260
        table:
          pyramid: !cards "- - - - - - - - - - - - - - - - - - - - - - - - - - - -"
          exposed: []
          stockCount: 3
          stockTop: ""
          waste: !cards "5D 9S QH AC 3S TC 9H 4D 2D"
          passNumber: 4
      king-tut 1 win, stuck:
        variant: king-tut
        rules: {win: WIN_ALL_CARDS}
        number: "1"
        per_call: 25
        moves: >-
          21+27 23+26 draw draw draw 25+waste 19+22 16+20 14 15+waste 10+waste draw draw draw draw
          draw
        status: STATUS_STUCK
        score: 40
        table:
          pyramid: !cards >-
            JD 2D 9H JC 5D 7H 7C 5H KD KC - 5S AD QC - - - KS 9D - - - - - 4C - - -
          exposed: [24]
          stockCount: 0
          stockTop: ""
          waste: !cards >-
            4H AC 4D 7S 3S TD 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H
          passNumber: 1
      king-tut 1 coverPairs, stuck:
        variant: king-tut
        rules: {coverPairs: true}
        number: "1"
        per_call: 25
        moves: >-
          21+27 23+26 draw draw draw 25+waste 18+24 19+22 17 12+13 15+waste 8 16+20 10+waste 14 9
          draw draw 11+waste 7+waste 5+waste draw draw 6+waste draw
        status: STATUS_STUCK
        score: 335
        table:
          pyramid: !cards "JD 2D 9H JC 5D - - - - - - - - - - - - - - - - - - - - - - -"
          exposed: [3, 4]
          stockCount: 0
          stockTop: ""
          waste: !cards "4H AC 4D 7S 3S TD 2C JH 7D QS 6C 3D 8C TC 9C 2H 6H"
          passNumber: 1
      king-tut 9 coverPairs, won:
        variant: king-tut
        rules: {coverPairs: true}
        number: "9"
        per_call: 25
        moves: >-
          23+27 20+26 24+25 19+22 18 14+17 15+21 draw 13+waste draw draw draw 16+waste draw waste
          draw draw 11+waste draw redeal draw waste draw draw draw draw draw 9+waste draw redeal
          draw 12+waste 7+waste draw 10+waste draw draw waste draw draw 6+waste 3+8 5+waste 2+4 0+1
        status: STATUS_WON
        score: 1260
        table:
          pyramid: !cards "- - - - - - - - - - - - - - - - - - - - - - - - - - - -"
          exposed: []
          stockCount: 0
          stockTop: ""
          waste: !cards "4H 3S TH 5S TC TD 9S 3C 2C 3D JC 8D"
          passNumber: 3
      king-tut 1 passes drawCount rows, stuck:
        variant: king-tut
        rules: {passes: 2, drawCount: 5, rows: 4}
        number: "1"
        per_call: 25
        moves: >-
          8 9 draw waste draw draw draw draw draw draw 6+waste draw draw 5+waste redeal draw draw
          draw draw draw draw draw 7+waste draw 3+waste
        status: STATUS_STUCK
        score: 135
        table:
          pyramid: !cards "JD 2D 9H - 5D - - - - -"
          exposed: [4]
          stockCount: 0
          stockTop: ""
          waste: !cards >-
            9S 5S AD QC 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D
            6D 8S 8D QS 3D TC 6S 9C
          passNumber: 2
      king-tut 5 passes drawCount rows, won:
        variant: king-tut
        rules: {passes: 2, drawCount: 5, rows: 4}
        number: "5"
        per_call: 25
        moves: >-
          draw draw draw 7+waste 8+waste draw 6+waste 3+9 4+5 draw draw draw draw draw redeal draw
          draw draw 2+waste draw 1+waste draw 0+waste
        status: STATUS_WON
        score: 1040
        table:
          pyramid: !cards "- - - - - - - - - -"
          exposed: []
          stockCount: 14
          stockTop: ""
          waste: !cards >-
            9C KH 4D 2C 3C 4S 3S 5D KC 3H KD 5H 6S 7S 7H 8H JC 7D QH 8C 9D KS
          passNumber: 2
      pyramid 1 autoKings rows, stuck:
        variant: pyramid
        rules: {autoKings: true, rows: 3}
        number: "1"
        per_call: 25
        moves: >-
          draw draw draw draw draw waste+stock draw 3+stock draw draw draw draw draw draw draw draw
          draw draw draw draw draw draw draw waste+stock draw draw 4+stock draw 1+stock draw
          waste+stock draw draw draw 5+stock draw draw draw draw draw draw draw redeal draw draw
          draw draw draw draw draw draw draw draw draw 2+stock draw draw draw draw draw draw draw
          draw draw 0+stock
        status: STATUS_STUCK
        score: 965
        table:
          pyramid: !cards "- - - - - -"
          exposed: []
          stockCount: 10
          stockTop: "8S"
          waste: !cards "7C 5H 9S 5S 3H 9D QD JS AS AH 3C 5C TS QH 4H AC 4D 7S 4S TH"
          passNumber: 2
      king-tut 2 autoKings, playing:
        variant: king-tut
        rules: {autoKings: true}
        number: "2"
        per_call: 25
        moves: >-
          21+25 19+24 18+22 13+27 draw 23+waste 15+waste draw draw 16+waste 17+waste draw 10+waste
          draw 11+waste 12+waste 7+20 draw draw draw 14+waste 3+waste redeal
        status: STATUS_PLAYING
        score: 230
        table:
          pyramid: !cards >-
            QD QC KC - 4C 2C - - 4D JD - - - - - - - - - - - - - - - - - -
          exposed: [8, 9]
          stockCount: 15
          stockTop: ""
          waste: []
          passNumber: 2
