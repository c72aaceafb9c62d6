"""What the Makefile runs to prepare and compile the schema."""
