import type { KingTutClient, SavedSession, Session } from "kingtut-client";

const GAMES_KEPT = 5;

/** What a key holds. Later releases go on reading it: test/stored-1.0.json is a frozen sample. */
interface Stored {
  version: 1;
  /** The most recently played first. */
  games: { origin: string; link: string; session: SavedSession }[];
}

/** A place in `localStorage` for one game. It shares its key with the games of other origins. */
export class Shelf {
  constructor(
    readonly key: string,
    /** What asked for the game: a sealed state, a link or the component's attributes. */
    readonly origin: string,
  ) {}

  /** The saved game, with the deal that the address showed for it. */
  load(client: KingTutClient): { session: Session; link: string } | undefined {
    const game = this.#games().find(({ origin }) => origin === this.origin);
    try {
      return game && { session: client.restore(game.session), link: game.link };
    } catch {
      return undefined; // The session is damaged.
    }
  }

  /** False if storage is blocked, or too full even without the older games. */
  save(session: Session, link: string): boolean {
    const others = this.#games().filter(({ origin }) => origin !== this.origin);
    const games = [{ origin: this.origin, link, session: session.toJSON() }, ...others];
    for (let count = Math.min(games.length, GAMES_KEPT); count > 0; count--) {
      if (this.#write({ version: 1, games: games.slice(0, count) })) return true;
    }
    return false;
  }

  #games(): Stored["games"] {
    try {
      const { version, games }: Stored = JSON.parse(localStorage.getItem(this.key) ?? "{}");
      return version === 1 ? games.filter((game) => typeof game?.origin === "string") : [];
    } catch {
      return []; // Storage is blocked, or something else wrote here.
    }
  }

  #write(stored: Stored): boolean {
    try {
      localStorage.setItem(this.key, JSON.stringify(stored));
      return true;
    } catch {
      return false;
    }
  }
}
