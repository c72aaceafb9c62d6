# Input as people give it. Each deck here is deal 1, and rows vary how its first cards are written.
rest: &rest >-
  7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH
  4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H

cases:
  - name: deck text
    steps:
      - NewGame: {deck: $deck, open: true}
        expect:
          game:
            deal: {kind: DEAL_KIND_DECK}
            state:
              position:
                pyramid: !cards >-
                  JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS
                  AS AH 3C 4C 5C TS QH
                stock: !cards >-
                  4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H
    each:
      plain: {deck: !join ["JD 2D 9H JC 5D 7H ", *rest]}
      any case: {deck: !join ["jd 2d 9h Jc 5d 7h ", *rest]}
      tabs: {deck: !join ["JD\t2D\t9H\t\tJC\t5D\t7H\t", *rest]}
      commas: {deck: !join ["JD,2D, 9H ,JC,5D,7H,", *rest, ","]}
      semicolons: {deck: !join ["JD;2D; 9H;JC;5D;7H;", *rest]}
      line ends: {deck: !join ["JD\n2D\r\n9H\rJC\n\n5D\r\n\r\n7H\n", *rest, "\r\n"]}
      byte-order mark: {deck: !join ["\uFEFFJD 2D 9H JC 5D 7H ", *rest]}
      tens, symbols and no separators:
        deck: "J♦2♦9♥J♣5♦7♥7♣5♥K♦K♣9♠5♠A♦Q♣K♥3♥2♠K♠9♦Q♦J♠A♠A♥3♣4♣5♣10♠Q♥\
          4hac4d7s3s10d4sth8h2cjh7d6d8s8dqs6c3d8c10C6s9c2h6h"
      emoji:
        deck: "J♦\uFE0F 2♦\uFE0F 9♥\uFE0F J♣\uFE0F5♦\uFE0F7♥\uFE0F 7C 5H KD KC 9♠\uFE0F 5S AD QC KH \
          3H 2S KS 9D QD JS AS AH 3C 4C 5C 10♠\uFE0F QH \
          4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H"
      laid out:
        deck: |2
                      JD
                    2D  9H
                  JC  5D  7H
                7C  5H  KD  KC
              9S  5S  AD  QC  KH
            3H  2S  KS  9D  QD  JS
          AS  AH  3C  4C  5C  10S QH

          4H AC 4D 7S 3S 10D 4S 10H 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C 10C 6S 9C 2H 6H

  - name: a wrong deck names its fault
    steps:
      - NewGame: {deck: $deck}
        refused: {reason: INVALID_DECK, message: !matches $names}
    each:
      bad token: {deck: !join ["JD 2D 9X JC 5D 7H ", *rest], names: 9X}
      missing: {deck: !join ["JD 2D JC 5D 7H ", *rest], names: '(?i)9H|9♥|(9|nine) of hearts'}
      doubled: {deck: !join ["JD 2D 2D JC 5D 7H ", *rest], names: '(?i)2D|2♦|(2|two) of diamonds'}
      empty: {deck: "", names: '\S'}

  - name: two decks need every card twice
    steps:
      - NewGame:
          variant: double-pyramid
          deck: !times [&deck !join ["JD 2D 9H JC 5D 7H ", *rest, " "], 2]
        expect: {game: {table: {pyramid: !length 45, stockCount: 59}}}
      - NewGame: {variant: double-pyramid, deck: *deck}
        refused: INVALID_DECK

  - name: cards in a position
    steps:
      - GetGame:
          state:
            position:
              variant: King Tut
              houseRules: {rows: 2}
              pyramid: [k♠, 10h, "3♣\uFE0F"]
              stock: [" a♦ "]
              waste: [qS]
        expect:
          game:
            variant: king-tut
            table: {pyramid: [KS, TH, 3C], waste: [QS], passNumber: 1}
            state: {position: {pyramid: [KS, TH, 3C], stock: [AD], waste: [QS]}}

  - name: JSON may use either spelling of a name
    over: &json [rest, connect-json]
    steps:
      - NewGame: {house_rules: {draw_count: 2, autoKings: true}, player_id: p}
        expect: {game: {rules: {drawCount: 2, autoKings: true}, playerId: p}}

  - name: a deal number may be a JSON integer below 2^53
    over: *json
    steps:
      - NewGame: {number: 1}
        expect: {game: {deal: {number: "1"}, table: {pyramid: !starts [JD, 2D, 9H]}}}
      - NewGame: {number: 9007199254740991}
        expect: {game: {deal: {number: "9007199254740991"}}}
      - NewGame: {number: 9007199254740992}
        refused: INVALID_REQUEST

  - name: JSON may hold raw UTF-8
    over: *json
    steps:
      - NewGame: !text '{"playerId": "Нефертити ♠"}'
        expect: {game: {playerId: Нефертити ♠}}

  - name: the content type does not matter
    over: [rest]
    steps:
      - http: POST /v1/games
        headers: $headers
        body: '{"number": "1"}'
        expect: {game: {deal: {number: "1"}}}
    each:
      none: {headers: {}}
      as curl -d sends: {headers: {content-type: application/x-www-form-urlencoded}}
      with a charset: {headers: {content-type: application/json; charset=utf-8}}
