// This is compiled against the installed package, and never run.
import type { MessageInitShape } from "@bufbuild/protobuf";
import {
  type AnyPlace,
  Assistance,
  type KingTutClient,
  type KingTutError,
  type NewGameRequestSchema,
  type Place,
  placesOf,
  type Remove,
  remove,
  store,
  type Variant,
} from "kingtut-client";
import { readyStates, type Sandbox, startSandbox } from "kingtut-client/testing";

export async function requests(
  client: KingTutClient,
  init: MessageInitShape<typeof NewGameRequestSchema>,
) {
  await client.newGame(init);
  await client.newGame({ deal: { case: "number", value: "1" } });
  await client.newGame({ daily: {}, assistance: "ASSISTANCE_NONE", timeAllowed: "60s" });
  const session = await client.newGame({ number: 1, assistance: Assistance.FULL });
  await client.newGame({ sameDealAs: session.game.state });
  await client.resume({ sealed: "token" });
  await session.play([{ draw: {} }, remove(1)]);
  // @ts-expect-error
  await client.newGame({ winable: true });
  // @ts-expect-error
  await client.newGame({ daily: true });
  // @ts-expect-error
  remove("foundation");
  const variants = await client.listVariants({ all: true });
  return variants satisfies Variant[] satisfies { slots: { x: number }[] }[];
}

/** As a program for release 1.1 has it, to which a place that is no slot is one of two. */
export function cardsOf(removal: Remove, pyramid: string[]): (string | undefined)[] {
  const own: Place[] = placesOf({ slots: [21], waste: true, stock: false });
  const tops: Record<Exclude<Place, number>, string> = { waste: "9H", stock: "4C" };
  return [...own, ...placesOf(removal)].map((place) =>
    place === "waste" || place === "stock" ? tops[place] : pyramid[place],
  );
}

export async function tables(client: KingTutClient, removal: Remove): Promise<boolean> {
  await client.listVariants({ rulesKnown: ["reserve", "cells"] as const });
  const session = await client.newGame({ houseRules: { cells: 1, scoring: { win: [50, 20] } } });
  await session.play([store("pile0"), remove(21, "pile1"), { store: { piles: [2] } }]);
  return placesOf<AnyPlace>(removal).includes("pile0");
}

export async function campaigns(client: KingTutClient): Promise<Sandbox> {
  const { game } = await client.newGame({ seed: "level-17" });
  if (game.state) await client.extend(game.state, { expiresAt: new Date(), moveLimit: 15 });
  // @ts-expect-error
  await client.extend(readyStates.timeUp, { expiresAt: Date.now() });
  // @ts-expect-error
  await client.resume(readyStates.lost);
  return startSandbox();
}

export function reasons({ reason }: KingTutError): boolean {
  const asText: string = reason;
  // @ts-expect-error
  if (reason === "CARD_COVRED") return false;
  return reason === "CARD_COVERED" || reason === "" || asText === "A_LATER_REASON";
}
