export { KingTutClient } from "./client.js";
export type { CallOptions, ClientOptions } from "./connection.js";
export { KingTutError, type Reason } from "./errors.js";
export * from "./generated/kingtut/v1/errors_pb.js";
export * from "./generated/kingtut/v1/game_pb.js";
export * from "./generated/kingtut/v1/game_service_pb.js";
export * from "./generated/kingtut/v1/solver_service_pb.js";
export {
  type AnyPlace,
  draw,
  formatMove,
  type Place,
  parseMove,
  placesOf,
  redeal,
  remove,
  store,
} from "./moves.js";
export type { DealRequest } from "./requests.js";
export type { SavedSession } from "./saved.js";
export type { SearchOptions, Session } from "./session.js";
export type { PlacedSlot } from "./slots.js";
