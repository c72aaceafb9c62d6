cases:
  - name: a date has one deal, and it can be won
    needs: [daily]
    steps:
      - NewGame: {daily: {date: "2024-02-29"}, playerId: first}
        expect: {game: {deal: {kind: DEAL_KIND_DAILY, date: "2024-02-29", number: ""}}}
      - NewGame: {daily: {date: "2024-02-29"}, playerId: second, assistance: ASSISTANCE_FULL}
        expect: {game: {table: $game.table, id: !none-of [$game.id]}}
      - Solve: {state: $game.state, timeLimit: 20s}
        expect: {verdict: VERDICT_WINNABLE}
      - NewGame: {daily: {date: "2024-02-29"}, open: true}
        expect: {game: {table: $game.table}}
      - NewGame: {daily: {date: "2024-03-01"}}
        expect: {game: {table: {pyramid: !none-of [$game.table.pyramid]}}}

  - name: today's is the default, and keeps its cards hidden
    needs: [daily]
    steps:
      - NewGame: {daily: {}}
        expect: {game: {deal: {kind: DEAL_KIND_DAILY, date: !matches '^\d{4}-\d\d-\d\d$'}}}
      - NewGame: {daily: {date: $game.deal.date}}
        expect: {game: {table: $game.table}}
      - NewGame: {daily: {}, open: true}
        refused: ASSISTANCE_NOT_ALLOWED
      - NewGame: {daily: {date: $game.deal.date}, assistance: ASSISTANCE_FULL}
        refused: ASSISTANCE_NOT_ALLOWED

  - name: a bad request
    needs: [daily]
    steps:
      - NewGame: $request
        refused: $reason
    each:
      in the future: {request: {daily: {date: "2999-01-01"}}, reason: DATE_IN_FUTURE}
      no such day: {request: {daily: {date: "2023-02-29"}}, reason: INVALID_REQUEST}
      not YYYY-MM-DD: {request: {daily: {date: 01/02/2024}}, reason: INVALID_REQUEST}
      with difficulty: {request: {daily: {}, difficulty: DIFFICULTY_EASY}, reason: INVALID_REQUEST}

  - name: a server without a daily secret says so
    needs: [no-daily]
    steps:
      - NewGame: {daily: {}}
        refused: DAILY_NOT_CONFIGURED
