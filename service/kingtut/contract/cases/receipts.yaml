# Deal 5 under these rules is a short win, worth 1,040.
rules: &rules {rows: 4, passes: 2, drawCount: 5}
moves: &moves !moves >-
  draw draw draw 7+waste 8+waste draw 6+waste 3+9 4+5 draw draw draw draw draw redeal draw draw draw
  2+waste draw 1+waste draw 0+waste

cases:
  - name: a won sealed game has a signed receipt
    steps:
      - NewGame: {number: "5", houseRules: *rules, playerId: player-7, assistance: ASSISTANCE_NONE}
      - ApplyMoves: {state: $game.state, moves: *moves}
        expect: {game: {status: STATUS_WON}}
      - &claims
        receipt: $game.receipt
        expect:
          jti: $game.id
          sub: player-7
          score: 1040
          moveCount: 23
          variant: king-tut
          rules: *rules
          assistance: ASSISTANCE_NONE
          deal: {kind: DEAL_KIND_NUMBERED, number: "5"}
      - GetGame: {state: $game.state}
      - *claims

  - name: a game dealt from a deck has none
    steps:
      - NewGame:
          houseRules: {rows: 1}
          deck: >-
            KD JD 2D 9H JC 5D 7H 7C 5H KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH
            4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H
      - ApplyMoves: {state: $game.state, moves: !moves 0}
        expect: {game: {status: STATUS_WON, score: 505, receipt: ""}}
