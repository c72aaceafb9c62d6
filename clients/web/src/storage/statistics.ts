import { type Game, Status } from "kingtut-client";
import { read, write } from "./store.js";

const GAMES_REMEMBERED = 200;

/** How the player has done at one variant. */
export interface Results {
  played: number;
  won: number;
  streak: number;
  bestStreak: number;
  /** The best of the wins under the variant's own rules; 0 before the first. */
  bestScore: number;
  fewestMoves: number;
}

/** What the key holds. Later releases go on reading it: test/stored-1.1.json is a frozen sample. */
interface Stored {
  variants: Record<string, Results>;
  /** The games that are counted, the latest first. Undo, redo and reloads must not count again. */
  games: { id: string; variant: string; won: boolean }[];
}

const NO_RESULTS: Results = {
  played: 0,
  won: 0,
  streak: 0,
  bestStreak: 0,
  bestScore: 0,
  fewestMoves: 0,
};

/** The player's results. A game counts as played from its first move. */
export class Statistics {
  constructor(readonly key: string) {}

  of(variant: string): Results {
    const stored = Object.entries(read<Stored>(this.key)?.variants?.[variant] ?? {});
    return { ...NO_RESULTS, ...Object.fromEntries(stored.filter(([, n]) => Number.isInteger(n))) };
  }

  /** Call it whenever a game changes. A game with house rules sets no record. */
  count(game: Game, hasHouseRules: boolean): void {
    const { id, variant, score, moveCount } = game;
    const won = game.status === Status.WON;
    const stored = read<Stored>(this.key);
    const games = Array.isArray(stored?.games) ? stored.games.filter(Boolean) : [];
    const counted = games.find((each) => each.id === id);
    if (!won && (counted || !moveCount)) return;

    const results = this.of(variant);
    if (!counted) {
      results.played++;
      const previous = games.find((each) => each.variant === variant);
      if (previous && !previous.won) results.streak = 0;
    }
    if (won && !counted?.won) {
      results.won++;
      results.streak++;
      results.bestStreak = Math.max(results.bestStreak, results.streak);
    }
    if (won && !hasHouseRules) {
      results.bestScore = Math.max(results.bestScore, score);
      results.fewestMoves = Math.min(results.fewestMoves || moveCount, moveCount);
    }
    if (counted) counted.won = true;
    else games.unshift({ id, variant, won });
    write(this.key, {
      variants: { ...stored?.variants, [variant]: results },
      games: games.slice(0, GAMES_REMEMBERED),
    });
  }
}
