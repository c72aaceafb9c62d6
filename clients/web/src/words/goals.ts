// What a game asks for, how far it has come and how it ended, from the server's figures.
import { type Game, Loss, Pairing, type Rules, type Session, Status } from "kingtut-client";
import { allOf, type Message, served, text } from "../model/text.js";

const RANKS = "A23456789TJQK";
const LOSSES = new Map<Loss | undefined, "outOfMoves" | "targetMissed" | "timeUp">([
  [Loss.OUT_OF_MOVES, "outOfMoves"],
  [Loss.TARGET_MISSED, "targetMissed"],
  [Loss.TIME_UP, "timeUp"],
]);

/** The rules in force. A server before 1.2 gives only their English. */
export function rulesOf({ ruleSentences, rulePhrases }: Session): Message[] {
  return ruleSentences.map((english, index) => {
    const { id = "", args = {} } = rulePhrases[index] ?? {};
    const values = Object.entries(args).map(([name, value]) => {
      const items = value.split(", ");
      return [name, items.length > 1 ? allOf(items.map(Number)) : value];
    });
    return served(id, Object.fromEntries(values), english);
  });
}

/** Each part of a challenge as it stands: "Aces: 1 of 4", "12 moves left". */
export function goalsOf({ progress, rules }: Game): { text: Message; met: boolean }[] {
  const { cards, score, movesLeft } = progress ?? {};
  const rank = RANKS.charAt((rules?.challenge?.rank ?? 0) - 1);
  const target = (id: "goal.cards" | "goal.score", { reached, needed, met }: Target) => ({
    text: text(id, { rank, reached, needed }),
    met,
  });
  const goals = [
    cards && target("goal.cards", cards),
    score && target("goal.score", score),
    movesLeft !== undefined && { text: text("goal.moves", { moves: movesLeft }), met: false },
  ];
  return goals.filter((goal) => typeof goal === "object");
}

type Target = { reached: number; needed: number; met: boolean };

/** For a game that is won, lost or stuck. */
export function endingOf({ status, loss }: Game): { title: Message; cause: Message } {
  const lost = status === Status.STUCK ? "stuck" : LOSSES.get(loss);
  const ending = status === Status.WON ? "won" : (lost ?? "lost");
  return { title: text(`ending.${ending}`), cause: text(`ending.${ending}.cause`) };
}

export function pairingText({ pairing }: Rules): Message {
  return text(pairing === Pairing.NEIGHBORS ? "table.pairs.neighbors" : "table.pairs.sum13");
}

/** "2:05", "1:02:05", or "3 days" while there are more than two. */
export function clockText(milliseconds: number): Message {
  const total = Math.ceil(milliseconds / 1000);
  const hours = Math.floor(total / 3600);
  if (hours >= 48) return text("clock.days", { days: Math.floor(hours / 24) });
  const parts = { hours, minutes: Math.floor(total / 60) % 60, seconds: total % 60 };
  return text(hours ? "clock.hours" : "clock.minutes", parts);
}
