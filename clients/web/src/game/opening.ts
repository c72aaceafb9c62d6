// Which game a component shows when it appears: a portal's, a link's, a saved one or a new one.
import { equals } from "@bufbuild/protobuf";
import { GameSchema, type KingTutClient, type Session } from "kingtut-client";
import { dealGame, dealIn } from "./deals.js";
import { isGone } from "./notices.js";
import { Shelf } from "./shelf.js";

/** What the component's attributes ask for. */
export interface Setup {
  server: string;
  id: string;
  state: string | undefined;
  deal: string;
  links: boolean;
}

export interface Opened {
  session: Session;
  /** The deal that the address names while this game is on the table. */
  link: string;
  shelf: Shelf;
}

export function ownShelf(setup: Setup): Shelf {
  return shelfFor(setup, "own", setup.deal);
}

function shelfFor(setup: Setup, kind: string, origin: string): Shelf {
  return new Shelf(`kingtut ${kind} ${setup.server} ${setup.id}`.trim(), origin);
}

export async function openGame(client: KingTutClient, setup: Setup): Promise<Opened> {
  if (setup.state) {
    const shelf = shelfFor(setup, "state", setup.state);
    const saved = shelf.load(client)?.session;
    const session = saved && (await confirmed(client, saved));
    return { session: session ?? (await client.resume(setup.state)), link: "", shelf };
  }
  const link = setup.links ? dealIn(new URLSearchParams(location.search)) : "";
  const own = ownShelf(setup);
  const saved = own.load(client);
  if (saved && (!link || link === saved.link)) return { ...saved, shelf: own };
  // Following a link must not cost the player the game that they were in.
  const shelf = link ? shelfFor(setup, "link", link) : own;
  const session = shelf.load(client)?.session ?? (await dealGame(client, link || setup.deal));
  return { session, link, shelf };
}

/** A portal that keeps the token may know better than this browser where the game stands. */
async function confirmed(client: KingTutClient, saved: Session): Promise<Session | undefined> {
  try {
    const current = await client.resume(saved.game.state ?? "");
    return equals(GameSchema, current.game, saved.game) ? saved : current;
  } catch (error) {
    // The game that opens in its place is saved over it, so a doubt is not enough.
    if (isGone(error)) return undefined;
    throw error;
  }
}
