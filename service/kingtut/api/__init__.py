"""The calls, written once: messages in, messages out, and one error type."""
