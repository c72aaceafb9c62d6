# Numbered deals, which are PySolFC's. The numbers lie on both sides of each change of generator.
cases:
  - name: numbered deal
    steps:
      - NewGame: {number: $number, houseRules: {decks: $decks}, open: true}
        expect:
          game:
            deal: {kind: DEAL_KIND_NUMBERED, number: $number}
            state:
              position: {pyramid: !cards $pyramid, stock: !cards $stock, waste: [], passNumber: 1}
    each:
      1, one deck:
        number: "1"
        decks: 1
        pyramid: JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH
        stock: 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H
      31999, one deck:
        number: "31999"
        decks: 1
        pyramid: JD JH AD QH KH 6S 6D JC AC TH AS 8H 9D 2H 8D 6H AH 7H 7C 5D 7S 6C QC JS 9C 3D 5C 4C
        stock: 2S 8S 3C 7D 5H 8C 4H TD TS 3H 4S KC TC 4D 9S 2C KD 9H KS 5S QS 2D QD 3S
      32000, one deck:
        number: "32000"
        decks: 1
        pyramid: 7S 4D JS 8D 6D 3H 3D TH JC 3C 2C 5S 9D AC 9C 2S 4H 6S 8S 9S TS 9H KD QD 6H 7D 5H QS
        stock: AD QH TC 4C AH JD 4S JH TD 3S 7H 8C 6C 2H 2D 5D KS QC KH 5C 7C 8H KC AS
      18446744073709551621, one deck:
        number: "18446744073709551621"
        decks: 1
        pyramid: AH 6D KS QH 9H 2S 6H 3H 2C KH 7H AC 3S 7S 4D 8D 9S 3D 8S JS 9C 6C 5C KD TS JD 5H TC
        stock: 9D AD QD 8H 2D 8C 4C 7D 4S 3C 5S TH 5D 6S QC JC 2H 4H 7C JH QS AS TD KC
      99999999999999999999, one deck:
        number: "99999999999999999999"
        decks: 1
        pyramid: KS JC TD 5C 2S 2C 3S 9D 4H 7S 4D 2H 8D 4C 3D QH 5S 5H 8H 9S 8C 9H 7C AC 6D KD KC QC
        stock: 4S 3H 6H TC JS AD QS AH 7D QD 8S 5D TH AS 9C 7H 3C JH JD 6S 2D 6C KH TS
      1, two decks:
        number: "1"
        decks: 2
        pyramid: 3D 5H JC KH 5S 5H KC KC 8D JD AS 8C 6C 6H TC 8D 4C JS QC 4H KD 2H TD 8S AC 7C 2H AD
        stock: >-
          9H 8S 7D 9S 8H JH 4D 2D 6H TH 8C 2S 3S 9C 7D 4S 8H TH AH JC 4H 7H QS QC 7C 3S QH 9S 2S QH
          3C AS 4S KS 6D TD 9C 9D JS 4D 5C 6C AD JH 6S 3C JD TC AH QS 2C 9H 3H 7S 5C 9D KS 5D TS QD
          7S 6D TS KD QD 7H 3D 2C KH 5D 3H 2D 4C 5S 6S AC
      31999, two decks:
        number: "31999"
        decks: 2
        pyramid: 3D 5S 2H 7H AH QS JS 7S 9C AC 5S 3S 3D 7C 8H 2C 4D KH QS JC 2H 6D 2S JC AS 7H 4S 2C
        stock: >-
          6D TD 8D 9S 4H 5H 3C 6S KC 2D 8S 9S 9H 2D 3H 5H AS AD KD TH QC 6S 6H JD 8D JD 9D 2S 4C 3H
          5C 8C 7C 5D JH 4D 3S 4H TD QH 5D 9H KD QH 4S AC TC AD 7D QD 7D TS KH 8H 9D TS QD TC 9C 5C
          QC AH JH KS 3C KS 4C KC 6C TH JS 6H 6C 7S 8S 8C
      32000, two decks:
        number: "32000"
        decks: 2
        pyramid: KH 9H TD 6D 3D 9C TH JS JS 6C 3C KD 4H AC 7S TH 7S 9D QD 4C 7C JD KD 7C KC 4C 5C TS
        stock: >-
          TC 2H 7H QC 4D AH AS 8D KC AS 7D JH 5H JD 4S 8C 3S 5S 2C AC 5C 5S 3H QS 9S 3D AD AD AH 9H
          6C 8S 6H KS TC KH 9D 2C 6H QD TS 5H 4S 3C 8D 3H 2D 9C QC JH 7D 8C 9S QH 2S KS 6D 2S 2H 8S
          JC QS 6S 2D 7H 3S TD 8H JC 5D 6S QH 4D 4H 8H 5D
      18446744073709551621, two decks:
        number: "18446744073709551621"
        decks: 2
        pyramid: 2C KH AC QS 7S 6H 3S JC 5C 8H 9S AC 9H 7D 8D AD KD 4H JD 9C JS 3S QC 3D QC TS 5S 2H
        stock: >-
          3H KD 7S 6S 2C 3H 2S JH TH 9H 5H 8S 9C 6D 2S 9D 4D AD 2D 4H KS TS 4S 4C KS 8D QD TD 9S 2H
          6D 6H AS TC 4D 8H 9D QD TH QS JC 7C JH KC 2D 5H 7C JD 5D 3D QH TD 7D 6C 7H AS 4C TC 8C 5D
          5S 8S KH KC AH QH 5C 6S 3C JS 4S AH 3C 7H 8C 6C
      99999999999999999999, two decks:
        number: "99999999999999999999"
        decks: 2
        pyramid: QD 9S 8D 9C 6H 4C 7H 7D AS 4D 6D JC JD TD 7D 8D 4D TS 8H 3C 8S 3H 6S 2C 2D 9H KH 9H
        stock: >-
          AC 3C KS QS 8C 5C JH KD QC 9D 5S 5H 7S 7H JS JD TS 2D TH QD TH 8H QH KD QS 5D AD 4C 7C AD
          3D KC 3H 4H JH 2S AH KH KC AH AS QH 5S 2H 7C TD QC 6C 3S 6S JS 7S 5C TC AC 8S 4S 9S 6H JC
          2S 9C 3S 2C 9D 3D KS 4H 6D 4S TC 6C 2H 5H 8C 5D

  - name: a number as PySolFC shows it
    since: "1.1"
    steps:
      - NewGame: {number: $written}
        expect: {game: {deal: {number: $number}}}
    each:
      with a hash: {written: "#37500088040934891520", number: "37500088040934891520"}
      with ms: {written: "#ms12345", number: "12345"}
      with commas: {written: "1,234,567", number: "1234567"}

  - name: ms numbers from 32000 are another shuffle
    since: "1.1"
    steps:
      - NewGame: {number: ms32000}
        refused: {reason: INVALID_REQUEST, message: !matches ms32000}
