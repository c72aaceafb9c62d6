# Run in this folder: buf generate --template buf.gen.cpp.yaml
version: v2
inputs:
  - binary_image: ../service/kingtut/generated/schema.binpb
    paths: [kingtut, google/api, google/rpc]
plugins:
  - protoc_builtin: cpp
    out: ../stubs/cpp
  - local: grpc_cpp_plugin
    out: ../stubs/cpp
