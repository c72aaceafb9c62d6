// Deals in the page's address: read from it, shown in it and shared.
import { DealKind, type Game, type Rules, type Session } from "kingtut-client";
import { COPY, dealIn, houseRulesOf, PARAMETERS, secondsAllowed } from "./deals.js";
import type { Notice } from "./notices.js";

const NOT_SHARED = {
  dealtByPortal: "This game was dealt for you by this site, so it cannot be shared.",
  timed:
    "A timed shuffle cannot be shared: a copy would let it be rehearsed and its clock restarted.",
  startUnknown: "This game cannot be shared, because this browser does not have its deal.",
};

/** The deal that an address asks for; "" if it asks for none. */
export function dealInAddress(href = location.href): string {
  const address = readAddress(href);
  const token = tokenIn(address);
  return token === null ? dealIn(address.searchParams) : copyOf(token);
}

/** The query that deals this game again; "" for a secret shuffle, which no query can describe. */
export function publicDeal(game: Game, variantRules: Rules | undefined): string {
  const query = new URLSearchParams([
    ["variant", game.variant],
    ...houseRulesOf(game, variantRules),
  ]);
  if (game.deal?.kind === DealKind.NUMBERED) query.set("number", game.deal.number);
  else if (game.deal?.kind === DealKind.DAILY) query.set("daily", game.deal.date);
  else return "";
  if (game.clock) query.set("timeAllowed", String(secondsAllowed(game)));
  return dealIn(query);
}

export function showInAddress(deal: string): void {
  history.replaceState(history.state, "", addressWith(deal));
}

/** Copies a link to the game's deal, and returns what to tell the player. */
export async function share(
  session: Session,
  variantRules: Rules | undefined,
  dealtByPortal: boolean,
): Promise<Notice> {
  const explain = (text: string): Notice => ({ text, tone: "advice" });
  if (dealtByPortal) return explain(NOT_SHARED.dealtByPortal);
  let deal = publicDeal(session.game, variantRules);
  if (!deal) {
    if (session.game.clock) return explain(NOT_SHARED.timed);
    const start = session.toJSON().steps[0]?.game;
    if (!start?.state?.sealed || start.moveCount) return explain(NOT_SHARED.startUnknown);
    deal = copyOf(start.state.sealed);
  }
  const address = addressWith(deal);
  try {
    await navigator.clipboard.writeText(address);
    return explain("Copied a link to this deal.");
  } catch {
    return { ...explain("Share this link:"), link: address };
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
