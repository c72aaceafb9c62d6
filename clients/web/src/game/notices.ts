import type { Move } from "kingtut-client";
import type { Text } from "../model/text.js";
import type { Kept } from "../storage/shelf.js";

/** What the line under the table says. */
export interface Notice {
  text: Text;
  tone?: "advice" | "problem";
  /** What a screen reader is told first, since it cannot see it. */
  aside?: Text;
  /** A move to point out on the table. */
  move?: Move;
  /** An address for the player to copy. */
  link?: string;
  offer?: Offer;
}

/** A way on, shown as a button. `Actions` carries it out. */
export type Offer =
  | { name: "review" }
  | { name: "goBack"; count: number; advice?: Notice }
  | { name: "bringBack"; kept: Kept }
  | { name: "dealAgain" | "playAgain"; deal: string }
  | { name: "tryAgain"; retry: () => Promise<unknown> };
