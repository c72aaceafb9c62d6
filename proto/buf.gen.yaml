# TypeScript, for Connect and gRPC-Web. Run in this folder: buf generate
version: v2
inputs:
  - binary_image: ../service/kingtut/generated/schema.binpb
    paths: [kingtut, google/api, google/rpc]
plugins:
  - local: protoc-gen-es
    out: ../stubs/typescript
    opt: [target=ts, import_extension=js]
