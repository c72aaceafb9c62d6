// Deals in the page's address: read from it, shown in it and shared.
import type { Rules, Session } from "kingtut-client";
import { COPY, dealIn, isPublic, PARAMETERS, publicDeal } from "../model/deals.js";
import { text } from "../model/text.js";
import type { Notice } from "./notices.js";

/** The deal that an address asks for; "" if it asks for none. */
export function dealInAddress(href = location.href): string {
  const address = readAddress(href);
  const token = tokenIn(address);
  return token === null ? dealIn(address.searchParams) : copyOf(token);
}

export function showInAddress(deal: string): void {
  history.replaceState(history.state, "", addressWith(deal));
}

/**
 * A secret shuffle is shared as a copy of its sealed state from before the first move. A copy of a
 * timed one would let it be rehearsed, and its clock restarted.
 */
export function canBeShared({ game, moves }: Session): boolean {
  if (isPublic(game)) return true;
  const beginsAtDeal = game.moveCount === moves.length;
  return game.state?.form.case === "sealed" && beginsAtDeal && !game.clock;
}

/** Copies a link to the game's deal, and returns what to tell the player. */
export async function share(session: Session, variantRules: Rules | undefined): Promise<Notice> {
  const start = session.toJSON().steps[0]?.game.state?.sealed ?? "";
  const address = addressWith(publicDeal(session.game, variantRules) || copyOf(start));
  try {
    await navigator.clipboard.writeText(address);
    return { text: text("notice.copied"), tone: "advice" };
  } catch {
    return { text: text("notice.link"), tone: "advice", link: address };
  }
}

/** PySolFC shows a deal as "#1". Pasted after "number=", that is not meant as a fragment. */
function readAddress(href: string): URL {
  return new URL(href.replace(/([?&]number=)#/, "$1%23"), location.href);
}

function tokenIn({ hash }: URL): string | null {
  return new URLSearchParams(hash.slice(1)).get(COPY);
}

function copyOf(token: string): string {
  return new URLSearchParams({ [COPY]: token }).toString();
}

/** The page's address with `deal` in place of the deal that it names now. */
function addressWith(deal: string): string {
  const address = readAddress(location.href);
  const query = new URLSearchParams(deal);
  for (const name of PARAMETERS) address.searchParams.delete(name);
  if (tokenIn(address) !== null) address.hash = "";
  // Browsers do not send the fragment, so the token stays out of servers' logs.
  if (query.has(COPY)) address.hash = deal;
  else for (const [name, value] of query) address.searchParams.set(name, value);
  return address.href;
}
