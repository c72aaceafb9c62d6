"""The calls, written once: a request message in, a reply out, and one error type."""
