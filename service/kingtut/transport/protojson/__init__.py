"""Proto3 JSON: reading a request from it, and encoding a reply from its shape."""
