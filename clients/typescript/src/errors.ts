import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import { Code, ConnectError } from "@connectrpc/connect";

/** A call that was refused, or that got no answer. A refusal's `message` suits a player. */
export class KingTutError extends Error {
  override name = "KingTutError";
  /** The gRPC status name, such as "FAILED_PRECONDITION". No answer is "UNAVAILABLE". */
  readonly code: string;
  /** An `ErrorReason` less its prefix, such as "CARD_COVERED"; "" unless the server refused. */
  readonly reason: string;
  /** Which of the call's moves was refused. */
  readonly moveIndex: number | undefined;

  constructor(cause: unknown) {
    const error = ConnectError.from(cause);
    // fetch rejects with a TypeError when the network fails, and Connect calls that unknown.
    const unreachable = error.code === Code.Unknown && error.cause instanceof TypeError;
    super(unreachable ? `The server cannot be reached: ${rootCause(error)}` : error.rawMessage, {
      cause,
    });
    const { reason, metadata } = errorInfo(error);
    this.code = statusName(unreachable ? Code.Unavailable : error.code);
    this.reason = reason;
    this.moveIndex = metadata.has("moveIndex") ? Number(metadata.get("moveIndex")) : undefined;
  }
}

/** Node's fetch says only "fetch failed", and keeps the refused connection or certificate below. */
function rootCause(error: Error): string {
  return (error.cause instanceof Error && rootCause(error.cause)) || error.message;
}

function statusName(code: Code): string {
  if (code === Code.Canceled) return "CANCELLED"; // gRPC and Connect spell it differently.
  return Code[code].replace(/\B[A-Z]/g, "_$&").toUpperCase();
}

/** Reads google.rpc.ErrorInfo, whose two fields of use here do not warrant a package of stubs. */
function errorInfo(error: ConnectError): { reason: string; metadata: Map<string, string> } {
  const info = { reason: "", metadata: new Map<string, string>() };
  for (const detail of error.details) {
    if (!("type" in detail) || detail.type !== "google.rpc.ErrorInfo") continue;
    for (const [field, bytes] of delimitedFields(detail.value)) {
      if (field === 1) info.reason = text(bytes);
      if (field === 3) {
        const entry = new Map(delimitedFields(bytes));
        info.metadata.set(text(entry.get(1)), text(entry.get(2)));
      }
    }
  }
  return info;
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
