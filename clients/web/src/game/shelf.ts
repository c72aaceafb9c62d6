import type { KingTutClient, Session } from "kingtut-client";

/** A place in `localStorage` for one game. It gives a game back only to the same `origin`. */
export class Shelf {
  constructor(
    readonly key: string,
    /** What asked for the game: a sealed state, a link or the component's attributes. */
    readonly origin: string,
  ) {}

  /** The saved game, with the deal that the address showed for it. */
  load(client: KingTutClient): { session: Session; link: string } | undefined {
    try {
      const { origin, link, session } = JSON.parse(localStorage.getItem(this.key) ?? "{}");
      return origin === this.origin ? { session: client.restore(session), link } : undefined;
    } catch {
      return undefined; // Storage is blocked, or something else wrote here.
    }
  }

  /** False if storage is blocked or full. */
  save(session: Session, link: string): boolean {
    try {
      localStorage.setItem(this.key, JSON.stringify({ origin: this.origin, link, session }));
      return true;
    } catch {
      return false;
    }
  }
}
