"""The HTTP port.

This package uses these public parts of aiohttp that its manual lacks, hence its upper bound:

- The constructor of `RequestHandler`, and its `handle_error`, to answer bytes that are not HTTP in
  our own words.
- The `handler_cancellation` argument of `Server`, which the manual has only for `run_app`.
- The `request_factory` argument of `Server`, the constructor of `BaseRequest`, and
  `RawRequestMessage` with its `url` and its named tuple's `_replace`, to drop the host from a
  request's target.
- `RequestPayloadError`, which a broken body raises.
"""
