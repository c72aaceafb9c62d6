"""Keys, sealed states, receipts and API keys: all that makes a result impossible to forge."""
