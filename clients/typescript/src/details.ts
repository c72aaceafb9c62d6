/** Reads the google.rpc details of an error, whose few fields do not warrant a package of stubs. */
import { fromBinary } from "@bufbuild/protobuf";
import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import { DurationSchema, durationMs } from "@bufbuild/protobuf/wkt";
import type { ConnectError } from "@connectrpc/connect";

export interface Details {
  reason: string;
  metadata: Record<string, string>;
  localizedMessage: string;
  retryDelayMs?: number;
}

export function detailsOf(error: ConnectError): Details {
  const details: Details = { reason: "", metadata: {}, localizedMessage: "" };
  for (const detail of error.details) {
    if (!("type" in detail) || !detail.type.startsWith("google.rpc.")) continue;
    for (const [field, bytes] of delimitedFields(detail.value)) {
      switch (`${detail.type} ${field}`) {
        case "google.rpc.ErrorInfo 1":
          details.reason = text(bytes);
          break;
        case "google.rpc.ErrorInfo 3": {
          const entry = new Map(delimitedFields(bytes));
          details.metadata[text(entry.get(1))] = text(entry.get(2));
          break;
        }
        case "google.rpc.LocalizedMessage 2":
          details.localizedMessage = text(bytes);
          break;
        case "google.rpc.RetryInfo 1":
          details.retryDelayMs = durationMs(fromBinary(DurationSchema, bytes));
          break;
      }
    }
  }
  return details;
}

function* delimitedFields(message: Uint8Array): Generator<[number, Uint8Array]> {
  const reader = new BinaryReader(message);
  while (reader.pos < reader.len) {
    const [field, wireType] = reader.tag();
    if (wireType === WireType.LengthDelimited) yield [field, reader.bytes()];
    else reader.skip(wireType, field);
  }
}

function text(bytes: Uint8Array | undefined): string {
  return new TextDecoder().decode(bytes);
}
