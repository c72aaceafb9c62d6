version: v2
lint:
  use: [STANDARD, COMMENTS]
  ignore: [google]
breaking:
  use: [FILE]
  ignore: [google]
