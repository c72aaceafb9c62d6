"""The API reference, made from the schema: the OpenAPI document and the /docs page."""
