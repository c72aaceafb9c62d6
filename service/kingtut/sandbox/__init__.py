"""The sandbox: the real server, for other people's tests. `kingtut serve` never imports this."""
