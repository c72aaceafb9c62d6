"""What the table and both searches are built from."""
