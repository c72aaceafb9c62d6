// Plays over gRPC-Web with stock clients and the stubs of `buf generate`. It runs in Chromium.
import {
  create,
  type DescMessage,
  type DescMethodUnary,
  fromBinary,
  type MessageInitShape,
  type MessageShape,
  toBinary,
} from "@bufbuild/protobuf";
import { base64Decode } from "@bufbuild/protobuf/wire";
import { anyUnpack } from "@bufbuild/protobuf/wkt";
import { ConnectError } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { GrpcWebClientBase, MethodDescriptor, MethodType, type RpcError } from "grpc-web";
import {
  type ErrorInfo,
  ErrorInfoSchema,
} from "./stubs/typescript/google/rpc/error_details_pb.js";
import { StatusSchema } from "./stubs/typescript/google/rpc/status_pb.js";
import { Assistance, Status } from "./stubs/typescript/kingtut/v1/game_pb.js";
import { GameService } from "./stubs/typescript/kingtut/v1/game_service_pb.js";
import { SolverService } from "./stubs/typescript/kingtut/v1/solver_service_pb.js";

interface Client {
  call<I extends DescMessage, O extends DescMessage>(
    method: DescMethodUnary<I, O>,
    request: MessageInitShape<I>,
  ): Promise<MessageShape<O>>;
  errorInfo(error: unknown): ErrorInfo | undefined;
}
type Metadata = Record<string, string>;

function grpcWeb(url: string, metadata: Metadata, format: "text" | "binary"): Client {
  const base = new GrpcWebClientBase({ format });
  return {
    call(method, request) {
      const path = `/${method.parent.typeName}/${method.name}`;
      const descriptor = new MethodDescriptor(
        path,
        MethodType.UNARY,
        Object,
        Object,
        () => toBinary(method.input, create(method.input, request)),
        (bytes: Uint8Array) => fromBinary(method.output, bytes),
      );
      return new Promise((resolve, reject) => {
        const settle = (error: RpcError, reply: unknown) =>
          error ? reject(error) : resolve(reply as MessageShape<typeof method.output>);
        base.rpcCall(url + path, request, metadata, descriptor, settle);
      });
    },
    errorInfo(error) {
      const packed = (error as RpcError).metadata["grpc-status-details-bin"] ?? "";
      const [first] = fromBinary(StatusSchema, base64Decode(packed)).details;
      return first && anyUnpack(first, ErrorInfoSchema);
    },
  };
}

function connectWeb(baseUrl: string, metadata: Metadata): Client {
  const transport = createGrpcWebTransport({ baseUrl });
  return {
    call: async (method, request) =>
      (await transport.unary(method, undefined, 30_000, metadata, request)).message,
    errorInfo: (error) => ConnectError.from(error).findDetails(ErrorInfoSchema)[0],
  };
}

async function win(client: Client) {
  const { newGame, applyMoves } = GameService.method;
  const dealt = await client.call(newGame, {
    deal: { case: "number", value: "2" },
    assistance: Assistance.FULL,
  });
  const state = dealt.game?.state;
  const covered = { kind: { case: "remove" as const, value: { slots: [2] } } };
  const refusal = await client.call(applyMoves, { state, moves: [covered] }).catch((e) => e);
  const info = client.errorInfo(refusal);
  const { moves } = await client.call(SolverService.method.solve, { state });
  const { game } = await client.call(applyMoves, { state, moves });
  return [refusal.code, info?.reason, info?.metadata.moveIndex, Status[game?.status ?? 0]];
}

/** What each client saw, or why it failed. */
export async function play(url: string, apiKey: string) {
  const metadata = { authorization: `Bearer ${apiKey}` };
  const outcome = (client: Client) => win(client).catch((error) => `failed: ${error.message}`);
  return {
    "grpc-web text": await outcome(grpcWeb(url, metadata, "text")),
    "grpc-web binary": await outcome(grpcWeb(url, metadata, "binary")),
    "connect-web": await outcome(connectWeb(url, metadata)),
  };
}
