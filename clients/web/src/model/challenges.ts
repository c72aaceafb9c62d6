import type { Game } from "kingtut-client";
import { challengeOf } from "./deals.js";

/** The ready challenges. Each `deal` is written like a link, and the server judges it. */
export const CHALLENGES = [
  { id: "fourAces", deal: "variant=giza&challenge=rank:1,count:4,moveLimit:20" },
  { id: "tombRobber", deal: "variant=king-tut&challenge=score:300,moveLimit:40" },
  { id: "shortCut", deal: "variant=relaxed-pyramid&challenge=moveLimit:45" },
  { id: "hourglass", deal: "variant=king-tut&winnable=easy&timeAllowed=180" },
] as const;

/** The ready challenge that has the variant, the goal and the clock of `game`. */
export function readyChallengeOf(game: Game): (typeof CHALLENGES)[number] | undefined {
  const played = new Map([["variant", game.variant], ...challengeOf(game)]);
  return CHALLENGES.find(({ deal }) => {
    const ready = new URLSearchParams(deal);
    const isAlike = (name: string) => ready.get(name) === (played.get(name) ?? null);
    return ["variant", "challenge", "timeAllowed"].every(isAlike);
  });
}
