# Run in this folder: buf generate --template buf.gen.go.yaml
# Google's files are left out. gRPC for Go brings them in google.golang.org/genproto, and a second
# copy would stop a program as it starts.
version: v2
inputs:
  - binary_image: ../service/kingtut/generated/schema.binpb
    paths: [kingtut]
plugins:
  - local: protoc-gen-go
    out: ../stubs/go
    opt: paths=source_relative
  - local: protoc-gen-go-grpc
    out: ../stubs/go
    opt: paths=source_relative
