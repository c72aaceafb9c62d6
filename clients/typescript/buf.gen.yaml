# Run from the repository's root: npm run generate
version: v2
clean: true
inputs:
  - binary_image: service/kingtut/generated/schema.binpb
    paths: [kingtut, google/api]
plugins:
  - local: protoc-gen-es
    out: clients/typescript/src/generated
    opt: [target=ts, import_extension=js, json_types=true]
