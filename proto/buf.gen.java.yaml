# Run in this folder: buf generate --template buf.gen.java.yaml
version: v2
# Managed mode gives each message a class of its own. As an option in the schema, that would rename
# the classes of those who generate with plain protoc.
managed:
  enabled: true
  disable:
    - path: google
    - file_option: java_package
inputs:
  - binary_image: ../service/kingtut/generated/schema.binpb
    paths: [kingtut, google/api, google/rpc]
plugins:
  - protoc_builtin: java
    out: ../stubs/java
  # Debian's name for the plugin that Maven Central calls protoc-gen-grpc-java.
  - local: grpc_java_plugin
    out: ../stubs/java
