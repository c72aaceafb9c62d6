// Changing the player's own game for another, without losing the first.
import { DealKind, type Session } from "kingtut-client";
import { hasMoves, isSameGame, isUnfinished } from "../storage/saves.js";
import type { Kept } from "../storage/shelf.js";
import { gameName } from "../words/names.js";
import { COPY, dealGame } from "./deals.js";
import { publicDeal, showInAddress } from "./links.js";
import type { Notice } from "./notices.js";
import type { Play } from "./play.js";

const DIALOG_GONE_MS = 250;

/** Puts a new deal on the table. A daily deal that is in progress goes on instead. */
export function begin(play: Play, session: Session): void {
  const { game } = session;
  play.follow();
  const begun = game.deal?.kind === DealKind.DAILY && play.saves.twinOf(game, play.kept);
  const link = publicDeal(game, play.variantOf(game)?.rules);
  if (begun) replace(play, { ...begun, link }, "Back to your daily game.");
  else replace(play, { session, link, shelf: play.saves.own() }, "New game.");
}

/** Goes back to a game that was replaced. Another tab may have saved it further on. */
export function bringBack(play: Play, kept: Kept): void {
  play.follow();
  const saved = play.saves.unfinished().find(({ session }) => isSameGame(session, kept.session));
  replace(play, saved ?? { ...kept, shelf: play.saves.own() }, "Brought back.");
}

/** The way on from a game that the server no longer accepts, which its link would only reopen. */
export function dealingAgain(play: Play): Notice["action"] {
  const { kept } = play;
  if (!kept || play.setup.state) return undefined;
  const { game } = kept.session;
  const deal = kept.link || publicDeal(game, play.variantOf(game)?.rules);
  if (!deal || new URLSearchParams(deal).has(COPY)) return undefined;
  const dealAgain = async () => {
    const session = await dealGame(play.client, deal);
    if (play.kept === kept) play.show({ ...kept, session }, "New game.");
  };
  return { label: "Deal again", run: () => play.turns.wait(dealAgain) };
}

/** Makes `next` the player's own game. The one that was is put aside, unless it is finished. */
function replace(play: Play, next: Kept, narration: string): void {
  const { saves, kept: shown } = play;
  const shelf = saves.own();
  const isLeft = (kept: Kept | undefined): kept is Kept =>
    kept !== undefined && !isSameGame(kept.session, next.session) && isUnfinished(kept.session);
  // A link's game may be on the table. It stays on its own shelf.
  const own = shown?.shelf.key === shelf.key ? shown : shelf.load(play.client);
  const moved = saves.move(next, shelf);
  const isSafe = !isLeft(own) || saves.putAside(own);
  if (play.setup.links) showInAddress(moved.link);
  play.show(moved, narration);
  repeatNarration(play);

  const left = [own, shown].filter(isLeft).find(({ session }) => hasMoves(session));
  if (!left) return;
  const name = gameName(left.session.game, play.variantOf(left.session.game));
  play.say({
    text: isSafe ? `Put aside: ${name}.` : "Your last game could not be saved.",
    action: { label: "Bring it back", run: () => bringBack(play, left) },
  });
}

/** A screen reader may miss what is said while a modal dialog is still closing. */
function repeatNarration(play: Play): void {
  const { narration } = play;
  setTimeout(() => {
    if (play.narration === narration) play.narrate(narration.text);
  }, DIALOG_GONE_MS);
}
