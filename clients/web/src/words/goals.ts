// What a game asks for, how far it has come and how it ended, from the server's figures.
import { type Game, Loss, Pairing, type Rules, Status } from "kingtut-client";
import { counted } from "./names.js";

const RANKS = ["Aces", ..."2 3 4 5 6 7 8 9 10".split(" ").map((rank) => `${rank}s`)];
RANKS.push("Jacks", "Queens", "Kings");

const LOSSES = new Map([
  [Loss.OUT_OF_MOVES, { title: "Out of moves", cause: "The challenge allows no more moves." }],
  [
    Loss.TARGET_MISSED,
    { title: "Target missed", cause: "The cards were cleared before the target was met." },
  ],
  [Loss.TIME_UP, { title: "Time is up", cause: "The clock ran out before the game was won." }],
]);

/** Each part of a challenge as it stands: "Aces: 1 of 4", "12 moves left". */
export function goalsOf({ progress, rules }: Game): { text: string; met: boolean }[] {
  const { cards, score, movesLeft } = progress ?? {};
  const rank = RANKS[(rules?.challenge?.rank ?? 0) - 1];
  const goals = [
    cards && { text: `${rank}: ${cards.reached} of ${cards.needed}`, met: cards.met },
    score && { text: `Points: ${score.reached} of ${score.needed}`, met: score.met },
    movesLeft !== undefined && { text: `${counted(movesLeft, "move")} left`, met: false },
  ];
  return goals.filter((goal) => typeof goal === "object");
}

/** For a game that is won, lost or stuck. */
export function endingOf(game: Game): { title: string; cause: string } {
  if (game.status === Status.WON) return { title: "You won", cause: "The tomb is open." };
  if (game.status === Status.STUCK) {
    return { title: "No moves left", cause: "No more cards can be taken." };
  }
  return LOSSES.get(game.loss ?? Loss.UNSPECIFIED) ?? { title: "The game is lost", cause: "" };
}

export function pairingText(rules: Rules): string {
  return rules.pairing === Pairing.NEIGHBORS
    ? "Pair cards of equal or neighbouring rank."
    : "Pair cards that total 13. Kings go alone.";
}

/** "2:05", "1:02:05", or "3 days" while there are more than two. */
export function clockText(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 48) return counted(Math.floor(hours / 24), "day");
  const sixtieths = (count: number) => String(count % 60).padStart(2, "0");
  return `${hours ? `${hours}:${sixtieths(minutes)}` : minutes}:${sixtieths(seconds)}`;
}
