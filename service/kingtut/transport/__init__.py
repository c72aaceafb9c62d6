"""The gRPC, REST and Connect adapters, and the processes that serve them."""
