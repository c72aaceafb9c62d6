// Which game a component shows when it appears: a portal's, a link's, a saved one or a new one.
import { type KingTutClient, Loss, type Session } from "kingtut-client";
import { hasSameTerms } from "../model/deals.js";
import { blamingServer, isGone, mayPass, needsKey } from "../model/failures.js";
import { isSameTable } from "../model/places.js";
import { text } from "../model/text.js";
import type { Saves } from "../storage/saves.js";
import type { Kept } from "../storage/shelf.js";
import { dealByQuery, dealBySetup } from "./dealing.js";
import { dealInAddress } from "./links.js";
import type { Play } from "./play.js";

const PATIENCE_MS = 3_000;
const WAIT_FOR_VARIANTS_MS = 1_000;

export function open(play: Play): Promise<void> {
  const { setup } = play;
  return play.turns.wait(async () => {
    const sayIsSlow = () => play.say(play.notice ?? { text: text("notice.slow") });
    const slow = setTimeout(sayIsSlow, PATIENCE_MS);
    // A game is playable without the list of variants, so that neither stops it nor holds it up.
    const variants = Promise.race([
      play.loadVariants().catch(() => {}),
      new Promise((resolve) => setTimeout(resolve, WAIT_FOR_VARIANTS_MS)),
    ]);
    try {
      const kept = await firstGame(play);
      await variants;
      if (play.kept) return;
      play.show(kept, "open");
      if (setup.misspelling) play.fail(setup.misspelling, () => open(play));
    } catch (error) {
      play.mayDeal = !needsKey(error);
      // A portal's player cannot deal another game, so trying again is the only way on.
      if (!play.kept)
        play.fail(error, () => open(play), setup.state ? !isGone(error) : mayPass(error));
    } finally {
      clearTimeout(slow);
    }
  });
}

async function firstGame(play: Play): Promise<Kept> {
  const { saves, setup } = play;
  if (setup.state) return gameOfState(saves, setup.state);
  const { client } = saves;
  const link = setup.links ? dealInAddress() : "";
  const ownShelf = saves.own();
  const own = ownShelf.load(client);
  if (own && (!link || link === own.link)) return own;
  if (!link) return { session: await dealBySetup(play), link, shelf: ownShelf };

  // Following a link must not cost the player the game that they were in.
  const shelf = saves.ofLink(link);
  const saved = shelf.load(client);
  if (saved) return saved;
  const session = await dealByQuery(play, link);
  const twin = saves.twinOf(session.game);
  if (!twin) return { session, link, shelf };
  return twin.shelf.key === ownShelf.key ? twin : saves.move({ ...twin, link }, shelf);
}

async function gameOfState(saves: Saves, state: string): Promise<Kept> {
  const { client } = saves;
  const shelf = saves.ofState(state);
  const saved = shelf.load(client);
  try {
    if (saved) return { ...saved, session: await confirmed(client, saved.session) };
  } catch (error) {
    // The game that opens in its place is saved over it, so a doubt is not enough.
    if (!isGone(error)) throw blamingServer(error);
  }
  return { session: await client.resume(state), link: "", shelf };
}

/**
 * The game as the server has it, in a new session. Its time may be up, and a portal that keeps the
 * token may have made moves or raised a limit. Only in that case is the history left behind, or if
 * an older script has saved the game without the rules that it does not know.
 */
export async function confirmed(client: KingTutClient, session: Session): Promise<Session> {
  const saved = session.toJSON();
  const copy = client.restore(saved);
  const known = copy.game;
  const current = await copy.refresh();
  // A move brings the rules back, but neither the slots' kinds nor the tables before it.
  const first = client.restore({ ...saved, at: 0 }).game;
  const hasOtherTerms = first.rules && current.rules && !hasSameTerms(first, current);
  if (hasOtherTerms || !isSameTable(current, known)) return client.resume(current.state ?? "");
  // Release 1.1 let a timed win be undone. Once the time is up, that win is the game's result.
  const hadWon = saved.steps.at(-1)?.game.status === "STATUS_WON";
  const isWinLost = hadWon && current.loss === Loss.TIME_UP;
  return isWinLost ? client.restore({ ...saved, at: saved.steps.length - 1 }) : copy;
}
