cases:
  - name: the server describes itself
    over: [rest]
    steps:
      - http: GET /openapi.json
        expect:
          openapi: !matches '^3\.1\.'
          paths: {/v1/variants: {get: {}}, "/v1/games:applyMoves": {post: {}}}

  - name: the server is healthy and ready
    over: [rest]
    steps:
      - http: GET /healthz
      - http: GET /readyz
