"""The protocols, and the one pipeline that takes a call from any of them to its handler."""
