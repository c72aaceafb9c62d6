import { type Game, Status } from "kingtut-client";
import { read, write } from "./store.js";

const GAMES_REMEMBERED = 200;

/** How the player has done at one variant. */
export interface Results {
  played: number;
  won: number;
  streak: number;
  bestStreak: number;
  /** Two records, each of any win under the variant's own rules; 0 before the first. */
  bestScore: number;
  fewestMoves: number;
}

/** What the key holds. Later releases go on reading it: test/stored-*.json are frozen samples. */
interface Stored {
  variants: Record<string, Results>;
  /** The last to be begun, won or lost comes first. Undo, redo and reloads must not count again. */
  games: { id: string; variant: string; won: boolean; lost?: boolean }[];
}

const NO_RESULTS: Results = {
  played: 0,
  won: 0,
  streak: 0,
  bestStreak: 0,
  bestScore: 0,
  fewestMoves: 0,
};

/**
 * The player's results. A game counts as played from its first move. A streak ends with a loss, or
 * when a game begun since the last win is left for a new one. Undo can still turn a loss into a
 * win, so the stored streak stands until the player goes on to another game. An extended game does
 * not count at all.
 */
export class Statistics {
  constructor(readonly key: string) {}

  of(variant: string): Results {
    const stored = this.#stored();
    const results = resultsIn(stored, variant);
    const latest = stored.games.find((each) => each.variant === variant);
    return latest?.lost ? { ...results, streak: 0 } : results;
  }

  hasWon({ id }: Game): boolean {
    return this.#stored().games.some((each) => each.id === id && each.won);
  }

  /** Call it whenever a game changes. Only its variant's own rules, with no clock, set a record. */
  count(game: Game, hasOwnRules: boolean): void {
    if (game.extended) return;
    const { id, variant, score, moveCount, status } = game;
    const won = status === Status.WON;
    const lost = status === Status.LOST || status === Status.STUCK;
    const stored = this.#stored();
    const counted = stored.games.find((each) => each.id === id);
    const isNews = counted
      ? !counted.won && (won || (lost && !counted.lost))
      : won || moveCount > 0;
    if (!isNews && !won) return;

    const results = resultsIn(stored, variant);
    if (isNews) {
      const latest = stored.games.find((each) => each.variant === variant);
      const wasLeft = !counted && latest?.won === false;
      if (wasLeft || (latest?.lost && latest !== counted)) results.streak = 0;
      if (!counted) results.played++;
      if (won) addWin(results);
      const others = stored.games.filter((each) => each !== counted);
      stored.games = [{ id, variant, won, lost }, ...others].slice(0, GAMES_REMEMBERED);
    }
    if (won && hasOwnRules && !game.clock) {
      results.bestScore = Math.max(results.bestScore, score);
      results.fewestMoves = Math.min(results.fewestMoves || moveCount, moveCount);
    }
    write(this.key, { ...stored, variants: { ...stored.variants, [variant]: results } });
  }

  #stored(): Stored {
    const { variants = {}, games } = read<Partial<Stored>>(this.key) ?? {};
    return { variants, games: Array.isArray(games) ? games.filter(Boolean) : [] };
  }
}

function resultsIn({ variants }: Stored, variant: string): Results {
  const figures = Object.entries(variants?.[variant] ?? {});
  return { ...NO_RESULTS, ...Object.fromEntries(figures.filter(([, n]) => Number.isInteger(n))) };
}

function addWin(results: Results): void {
  results.won++;
  results.streak++;
  results.bestStreak = Math.max(results.bestStreak, results.streak);
}
