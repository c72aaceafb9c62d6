// A failure in a player's words. The host gets the developer's, in `kingtut-error`.
import { KingTutError } from "kingtut-client";
import { isFault, isSilence, needsKey, Refusal } from "../model/failures.js";
import { type Args, type Message, served, type Text, text } from "../model/text.js";
import { cardName } from "./names.js";
import { isKnown } from "./words.js";

export function problemText(error: unknown): Text {
  if (error instanceof Refusal) return error.text;
  if (!(error instanceof KingTutError))
    return served("problem.other", {}, (error as Error).message);
  if (isSilence(error)) return text("problem.noAnswer");
  if (isFault(error)) return text("problem.fault");
  if (needsKey(error)) return text("problem.needsKey");
  const gaveNoMessage = error.message === error.code;
  if (gaveNoMessage) return text("problem.notAllowed");
  // A portal's own refusal has no reason, so it is shown as the portal worded it.
  const [kind, args] = particulars(error) ?? ["", {}];
  const id = `refusal.${error.reason}`;
  return served(isKnown(`${id}.${kind}`) ? `${id}.${kind}` : id, args, error.playerMessage);
}

/** Which of a reason's more exact messages the metadata allows, and the values for it. */
function particulars({ reason, metadata }: KingTutError): [string, Args] | undefined {
  const { slot = "", slots = "", cards = "", total, field, min, max, excludes } = metadata;
  const names = cards ? cards.split(",").map((card) => cardName(card)) : [];
  const [first, second] = names;
  if (reason === "CARD_COVERED") {
    const name = names[slots.split(",").indexOf(slot)];
    return name && ["card", { name }];
  }
  if (reason === "NOT_A_PAIR" && first) {
    if (!second) return ["alone", { name: first }];
    return total ? ["total", { first, second, total }] : ["neighbors", { first, second }];
  }
  if (!field) return undefined;
  if (excludes) return ["excludes", { field: ruleName(field), excludes: ruleName(excludes) }];
  if (!min || !max) return [field, {}];
  if (min === max) return ["exact", { field: ruleName(field), value: min }];
  return ["range", { field: ruleName(field), min, max }];
}

function ruleName(field: string): Message | string {
  const id = `house.${field}`;
  return isKnown(id) ? { id } : field;
}
