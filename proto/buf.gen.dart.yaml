# Run in this folder: buf generate --template buf.gen.dart.yaml
version: v2
inputs:
  - binary_image: ../service/kingtut/generated/schema.binpb
    paths: [kingtut, google/api, google/rpc, google/protobuf]
plugins:
  - local: protoc-gen-dart
    out: ../stubs/dart
    opt: grpc
