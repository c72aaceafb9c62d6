"""The suite behind `kingtut check`. It shares no code with the server's calls or transports."""
