# Each of these is refused in the one error shape, and then the server goes on.
still-serving: &still-serving
  ListVariants: {}

cases:
  - name: bad JSON
    over: &json [rest, connect-json]
    steps:
      - NewGame: $body
        refused: INVALID_REQUEST
      - *still-serving
    each:
      cut short: {body: !text '{"number": '}
      not JSON: {body: !text number=1}
      not UTF-8: {body: !hex 7b 22 64 65 63 6b 22 3a 22 ff fe 22 7d}
      an array: {body: !text "[]"}
      deep nesting:
        body: !text ['{"houseRules":', !times ["[", 20000], !times ["]", 20000], "}"]
      huge exponent: {body: !text '{"houseRules": {"rows": 1e999}}'}
      huge integer: {body: !text ['{"houseRules": {"rows": ', !times ["9", 5000], "}}"]}
      past 32 bits: {body: {houseRules: {rows: 4294967303}}}
      fraction: {body: {number: 1.5}}
      wrong type: {body: {houseRules: seven}}
      two deals: {body: {number: "1", daily: {}}}

  - name: something unknown in JSON is named
    over: *json
    steps:
      - $method: $body
        refused: {reason: INVALID_REQUEST, message: !matches $name}
    each:
      field: {method: NewGame, body: {varient: pyramid}, name: varient}
      house rule: {method: NewGame, body: {houseRules: {jokers: true}}, name: jokers}
      enum value: {method: NewGame, body: {assistance: ASSISTANCE_LOTS}, name: ASSISTANCE_LOTS}
      kind of move:
        method: ApplyMoves
        body: {state: {sealed: x}, moves: [{shuffle: {}}]}
        name: shuffle

  - name: bad protobuf
    over: [grpc, grpc-web, grpc-web-text, connect]
    steps:
      - NewGame: $body
        refused: INVALID_REQUEST
      - *still-serving
    each:
      noise: {body: !hex ff ff ff ff ff ff ff ff ff ff ff}
      cut short: {body: !hex 0a 08 6b 69}
      not UTF-8: {body: !hex 0a 02 ff fe}
      deep nesting: {body: !times [!hex 7b, 20000]}
      # Field 99 of house_rules.
      unknown house rule: {body: !hex 12 03 98 06 01}

  - name: a request is limited to 256 KiB
    steps:
      - NewGame: {deck: !times [" ", 260000]}
        refused: INVALID_DECK
      - NewGame: {deck: !times [" ", 262200]}
        refused: REQUEST_TOO_LARGE
      - *still-serving

  - name: a wrong path or method
    over: [rest]
    steps:
      - http: $request
        refused: $reason
    each:
      unknown path: {request: GET /v1/nothing, reason: NOT_FOUND}
      unknown verb: {request: "POST /v1/games:nothing", reason: NOT_FOUND}
      GET for POST: {request: GET /v1/games, reason: METHOD_NOT_ALLOWED}
      DELETE for GET: {request: DELETE /v1/variants, reason: METHOD_NOT_ALLOWED}
