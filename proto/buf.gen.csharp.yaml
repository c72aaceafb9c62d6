# Run in this folder: buf generate --template buf.gen.csharp.yaml
version: v2
inputs:
  - binary_image: ../service/kingtut/generated/schema.binpb
    paths: [kingtut, google/api, google/rpc]
plugins:
  - protoc_builtin: csharp
    out: ../stubs/csharp
    opt: base_namespace=
  - local: grpc_csharp_plugin
    out: ../stubs/csharp
    opt: no_server
