import type { KingTutClient, SavedSession, Session } from "kingtut-client";
import { read, write } from "./store.js";

/** What a key holds. Later releases go on reading it: test/stored-*.json are frozen samples. */
interface Stored {
  /** The most recently played first. */
  games: Entry[];
}

interface Entry {
  origin: string;
  link: string;
  session: SavedSession;
  /** When the game last changed, in Unix milliseconds. Releases before 1.2 did not save it. */
  playedAt?: number;
}

/** A game and the place where it is saved. */
export interface Kept {
  session: Session;
  /** The deal that the address names while this game is on the table. */
  link: string;
  shelf: Shelf;
}

/** A place in `localStorage` for one game. It shares its key with the games of other origins. */
export class Shelf {
  /** Where the game stood when it was last loaded or saved through this object. */
  #seen: string | undefined;

  constructor(
    readonly key: string,
    /** What asked for the game: a sealed state, a link or the component's attributes. */
    readonly origin: string,
    /** How many games the key holds before the oldest goes. */
    readonly capacity: number,
  ) {}

  /** The shelf of each game under `key`, the most recently played first. */
  static allUnder(key: string, capacity: number): Shelf[] {
    return entriesOf(key).map(({ origin }) => new Shelf(key, origin, capacity));
  }

  /** Another tab or component has saved something else here since. */
  get isOvertaken(): boolean {
    const entry = this.#entry();
    return entry !== undefined && bookmark(entry) !== this.#seen;
  }

  /** The game that was here has been taken off since. */
  get isVacated(): boolean {
    return this.#seen !== undefined && this.#entry() === undefined;
  }

  get playedAt(): Date | undefined {
    const date = new Date(this.#entry()?.playedAt ?? Number.NaN);
    return Number.isNaN(date.getTime()) ? undefined : date;
  }

  /** The oldest game's shelf, if the key is so full that a save here would drop it. */
  get nextToGo(): Shelf | undefined {
    const oldest = this.#others()[this.capacity - 1];
    return oldest && new Shelf(this.key, oldest.origin, this.capacity);
  }

  load(client: KingTutClient): Kept | undefined {
    const entry = this.#entry();
    this.#seen = entry && bookmark(entry);
    try {
      return entry && { session: client.restore(entry.session), link: entry.link, shelf: this };
    } catch {
      return undefined; // The session is damaged.
    }
  }

  /** False if storage is blocked, or too full even without the key's older games. */
  save(session: Session, link: string): boolean {
    const entry: Entry = { origin: this.origin, link, session: session.toJSON() };
    const stored = entriesOf(this.key);
    const unchanged = stored.find((old) => bookmark(old) === bookmark(entry));
    entry.playedAt = unchanged?.playedAt ?? Date.now();
    const games = [entry, ...stored.filter(({ origin }) => origin !== this.origin)];
    for (let count = Math.min(games.length, this.capacity); count > 0; count--) {
      if (!write(this.key, { games: games.slice(0, count) })) continue;
      this.#seen = bookmark(entry);
      return true;
    }
    return false;
  }

  clear(): boolean {
    return write(this.key, { games: this.#others() });
  }

  #entry(): Entry | undefined {
    return entriesOf(this.key).find(({ origin }) => origin === this.origin);
  }

  #others(): Entry[] {
    return entriesOf(this.key).filter(({ origin }) => origin !== this.origin);
  }
}

function entriesOf(key: string): Entry[] {
  const games = read<Stored>(key)?.games;
  return Array.isArray(games) ? games.filter((game) => typeof game?.origin === "string") : [];
}

/** It changes with each move, undo, redo and deal, but not with a timed game's clock. */
function bookmark({ session }: Entry): string {
  const game = session?.steps?.[session.at]?.game;
  return JSON.stringify([session?.steps?.length, session?.at, game?.state, game?.moveCount]);
}
