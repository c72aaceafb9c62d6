// Which game a component shows when it appears: a portal's, a link's, a saved one or a new one.
import type { KingTutClient, Session } from "kingtut-client";
import type { Owner, Saves } from "../storage/saves.js";
import type { Kept } from "../storage/shelf.js";
import { dealGame } from "./deals.js";
import { dealInAddress } from "./links.js";
import { isGone } from "./notices.js";
import { isSameTable } from "./places.js";

export const CALL_TIMEOUT_MS = 10_000;

/** What the component's attributes ask for. */
export interface Setup extends Owner {
  state: string | undefined;
  links: boolean;
}

export async function openGame(saves: Saves, setup: Setup): Promise<Kept> {
  if (setup.state) return openState(saves, setup.state);
  const { client } = saves;
  const link = setup.links ? dealInAddress() : "";
  const ownShelf = saves.own();
  const own = ownShelf.load(client);
  if (own && (!link || link === own.link)) return own;
  if (!link) return { session: await dealGame(client, setup.deal), link, shelf: ownShelf };

  // Following a link must not cost the player the game that they were in.
  const shelf = saves.ofLink(link);
  const saved = shelf.load(client);
  if (saved) return saved;
  const session = await dealGame(client, link);
  const twin = saves.twinOf(session.game);
  if (!twin) return { session, link, shelf };
  return twin.shelf.key === ownShelf.key ? twin : saves.move({ ...twin, link }, shelf);
}

async function openState(saves: Saves, state: string): Promise<Kept> {
  const { client } = saves;
  const shelf = saves.ofState(state);
  const saved = shelf.load(client);
  try {
    if (saved) return { ...saved, session: await confirmed(client, saved.session) };
  } catch (error) {
    // The game that opens in its place is saved over it, so a doubt is not enough.
    if (!isGone(error)) throw error;
  }
  return { session: await client.resume(state), link: "", shelf };
}

/**
 * The game as the server has it, in a new session. Its time may be up, and a portal that keeps the
 * token may know of more moves. Only in that case is the history left behind.
 */
export async function confirmed(client: KingTutClient, session: Session): Promise<Session> {
  const options = { timeoutMs: CALL_TIMEOUT_MS };
  const copy = client.restore(session.toJSON());
  const known = copy.game;
  const current = await copy.refresh(options);
  return isSameTable(current, known) ? copy : client.resume(current.state ?? "", options);
}
