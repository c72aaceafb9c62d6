import type { Game, KingTutClient, Session } from "kingtut-client";
import { isSameDeal } from "../model/deals.js";
import { isFinished } from "../model/places.js";
import { type Kept, Shelf } from "./shelf.js";

/** How many games are kept of each kind. */
const CAPACITY = { own: 5, link: 5, state: 5, replaced: 10 };
type Kind = keyof typeof CAPACITY;

/** Whose games these are: the component's server, its id, and the deal that its attributes name. */
export interface Owner {
  server: string;
  id: string;
  deal: string;
}

export function keyFor({ server, id }: Owner, kind: string): string {
  return `kingtut ${kind} ${server} ${id}`.trim();
}

export function hasMoves(session: Session): boolean {
  return session.canUndo || session.canRedo;
}

function isInProgress(session: Session): boolean {
  return hasMoves(session) && !isFinished(session.game);
}

export function isSameGame(one: Session, other: Session): boolean {
  return one.game.id === other.game.id;
}

/** All the games of one component. Each is on one shelf only, so that no copy can fall behind. */
export class Saves {
  constructor(
    readonly owner: Owner,
    readonly client: KingTutClient,
  ) {}

  own(): Shelf {
    return this.#shelf("own", this.owner.deal);
  }

  ofLink(link: string): Shelf {
    return this.#shelf("link", link);
  }

  ofState(state: string): Shelf {
    return this.#shelf("state", state);
  }

  /** The games that can be gone on with: the player's own, those replaced, and those of links. */
  unfinished(): Kept[] {
    return this.#all().filter(({ session }) => !isFinished(session.game));
  }

  /** What another tab has saved in the place of this game, or the game where it was moved to. */
  successorOf({ session, shelf }: Kept): Kept | undefined {
    if (shelf.isOvertaken) return shelf.load(this.client);
    return shelf.isVacated ? this.latestOf(session) : undefined;
  }

  /** The game as it was last saved, by any tab and on any shelf. */
  latestOf(session: Session): Kept | undefined {
    return this.#all().find((kept) => isSameGame(kept.session, session));
  }

  /** A game in progress with the cards and rules of `game`. The one `shown` may not be saved. */
  twinOf(game: Game, shown?: Kept): Kept | undefined {
    const games = shown ? [shown, ...this.#all()] : this.#all();
    return games.find(({ session }) => !isFinished(session.game) && isSameDeal(session.game, game));
  }

  /** Saves the game in play. Replaced games make room for it, the oldest first. */
  save({ session, link, shelf }: Kept): boolean {
    const dropped = this.#isOneOf(shelf, "own", "link") && shelf.nextToGo?.load(this.client);
    while (!shelf.save(session, link)) {
      if (!this.#under("replaced").at(-1)?.clear()) return false;
    }
    if (dropped && isInProgress(dropped.session) && !isSameGame(dropped.session, session)) {
      this.putAside(dropped);
    }
    return true;
  }

  /** Puts a game on `shelf`, and takes it off the one that it was on. */
  move({ session, link, shelf: from }: Kept, shelf: Shelf): Kept {
    const moved = { session, link, shelf };
    const isElsewhere = from.key !== shelf.key || from.origin !== shelf.origin;
    if (this.save(moved) && isElsewhere) from.clear();
    return moved;
  }

  /** Keeps a game that another has replaced. False if there is no room for it. */
  putAside({ session, link }: Kept): boolean {
    // A run of deals that were only looked at must not push out a game that was played.
    for (const shelf of this.#under("replaced")) {
      const older = shelf.load(this.client);
      if (!older || !hasMoves(older.session)) shelf.clear();
    }
    return this.#shelf("replaced", session.game.id).save(session, link);
  }

  #all(): Kept[] {
    const shelves = [this.own(), ...this.#under("replaced"), ...this.#under("link")];
    return shelves.flatMap((shelf) => shelf.load(this.client) ?? []);
  }

  #shelf(kind: Kind, origin: string): Shelf {
    return new Shelf(keyFor(this.owner, kind), origin, CAPACITY[kind]);
  }

  #under(kind: Kind): Shelf[] {
    return Shelf.allUnder(keyFor(this.owner, kind), CAPACITY[kind]);
  }

  #isOneOf({ key }: Shelf, ...kinds: Kind[]): boolean {
    return kinds.some((kind) => key === keyFor(this.owner, kind));
  }
}
