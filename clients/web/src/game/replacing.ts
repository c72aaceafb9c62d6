// Changing the player's own game for another, without losing the first.
import { toJson } from "@bufbuild/protobuf";
import {
  DealKind,
  type Game,
  GameSchema,
  type NewGameRequestJson,
  type Session,
  Status,
} from "kingtut-client";
import { Overtaken } from "../model/failures.js";
import { isFinished } from "../model/places.js";
import { type Text, text } from "../model/text.js";
import { hasMoves, isSameGame } from "../storage/saves.js";
import type { Kept } from "../storage/shelf.js";
import { gameName } from "../words/names.js";
import { dealByQuery } from "./dealing.js";
import { showInAddress } from "./links.js";
import { isOffered } from "./permissions.js";
import type { Play } from "./play.js";

const DIALOG_GONE_MS = 250;

/** Puts a new deal on the table. A daily game in progress goes on, unless it has more help. */
export function begin(play: Play, session: Session): void {
  if (!play.isAttached) throw new Overtaken();
  const { game } = session;
  play.follow();
  const begun = game.deal?.kind === DealKind.DAILY && play.saves.twinOf(game, play.kept);
  const link = play.dealOf(game);
  if (begun && begun.session.game.assistance <= game.assistance)
    replace(play, { ...begun, link }, text("say.backToDaily"));
  else replace(play, { session, link, shelf: play.saves.own() }, text("say.newGame"));
}

/** Goes back to a game that was replaced, as far as any tab has played it since. */
export function bringBack(play: Play, kept: Kept): void {
  play.follow();
  const saved = play.saves.latestOf(kept.session);
  const { game } = kept.session;
  // A game that is won is not put aside, so only the results may still know of it.
  const isWonSince = !saved && game.status !== Status.WON && play.statistics.hasWon(game);
  if (isWonSince) play.say({ text: text("notice.otherTab.won") });
  else replace(play, saved ?? { ...kept, shelf: play.saves.own() }, text("say.broughtBack"));
}

/** Deals `deal` in the place of the game on the table, which is finished or no longer opens. */
export function dealAgain(play: Play, deal: string): Promise<void> {
  const { kept } = play;
  return play.turns.wait(async () => {
    if (!kept) return;
    const session = await dealByQuery(play, deal, undefined, termsOf(kept.session.game));
    if (play.kept === kept) play.show({ ...kept, session }, "open", text("say.newGame"));
  });
}

/** What a host may have asked for. A daily deal has hints alone only while it is current. */
function termsOf(game: Game): NewGameRequestJson {
  const { assistance, playerId } = toJson(GameSchema, game);
  const wasHeldBack = game.deal?.kind === DealKind.DAILY && assistance === "ASSISTANCE_HINTS";
  return wasHeldBack ? { playerId } : { playerId, assistance };
}

/** Makes `next` the player's own game. The one that was is put aside, unless it is finished. */
function replace(play: Play, next: Kept, narration: Text): void {
  const { saves, kept: shown } = play;
  const shelf = saves.own();
  const isLeft = (kept: Kept | undefined): kept is Kept =>
    kept !== undefined && !isSameGame(kept.session, next.session) && !isFinished(kept.session.game);
  // A link's game may be on the table. It stays on its own shelf.
  const own = shown?.shelf.key === shelf.key ? shown : shelf.load(play.client);
  const moved = saves.move(next, shelf);
  const isSafe = !isLeft(own) || saves.putAside(own);
  if (play.setup.links) showInAddress(moved.link);
  play.show(moved, "open", narration);
  repeatNarration(play);

  const left = [own, shown].filter(isLeft).find(({ session }) => hasMoves(session));
  if (!left || !isOffered("new", play)) return;
  const game = gameName(left.session.game, play.variantOf(left.session.game));
  play.say({
    text: isSafe ? text("notice.putAside", { game }) : text("notice.notPutAside"),
    offer: { name: "bringBack", kept: left },
  });
}

/** A screen reader may miss what is said while a modal dialog is still closing. */
function repeatNarration(play: Play): void {
  const { narration } = play;
  setTimeout(() => {
    if (play.narration === narration) play.narrate(narration.text);
  }, DIALOG_GONE_MS);
}
