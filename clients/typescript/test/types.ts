// This is compiled against the installed package, and never run.
import type { MessageInitShape } from "@bufbuild/protobuf";
import {
  Assistance,
  type KingTutClient,
  type KingTutError,
  type NewGameRequestSchema,
  remove,
  type Variant,
} from "kingtut-client";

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

export function reasons({ reason }: KingTutError): boolean {
  const asText: string = reason;
  // @ts-expect-error
  if (reason === "CARD_COVRED") return false;
  return reason === "CARD_COVERED" || reason === "" || asText === "A_LATER_REASON";
}
