// Words as data. They are put into a language only when drawn, so the language can change at any time.
import type english from "../../messages/en.json";

export type MessageId = keyof typeof english;

export interface Message {
  id: string;
  args?: Args;
  /** The server's own sentence, for when the player's language has no message with this id. */
  english?: string;
}

export interface List {
  items: readonly Arg[];
  type: Intl.ListFormatType;
}

/** A date with no time, as YYYY-MM-DD. */
export interface Day {
  day: string;
}

export type Arg = string | number | Date | Day | List | Message;
export type Args = Record<string, Arg>;

/** A message, or whole sentences one after another. False and undefined say nothing. */
export type Text = Message | readonly (Text | false | undefined)[];

export function text(id: MessageId, args?: Args): Message {
  return { id, args };
}

/** Something that the server has worded in English. A later server may use an id that is new to us. */
export function served(id: string, args: Args, english: string): Message {
  return { id, args, english };
}

export function allOf(items: readonly Arg[]): List {
  return { items, type: "conjunction" };
}

export function oneOf(items: readonly Arg[]): List {
  return { items, type: "disjunction" };
}
