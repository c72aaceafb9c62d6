"""The rules engine. It is pure: no protobuf and no I/O. `kingtut` exports its public names."""
