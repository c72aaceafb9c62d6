// What a screen reader says in place of what a sighted player sees happen.
import {
  type AnyPlace,
  type Event,
  type Game,
  placesOf,
  type Session,
  SlotKind,
  Status,
} from "kingtut-client";
import {
  cardAt,
  cellsOf,
  hasStock,
  isCell,
  isOver,
  pileOf,
  placesTakenBy,
  wastesOf,
} from "../model/places.js";
import { allOf, type Message, type Text, text } from "../model/text.js";
import { clockText, endingOf, goalsOf } from "./goals.js";
import { cardName, named, namesOf, type View } from "./names.js";

/** The move that took `session` from `before`: what it did, and what can be played because of it. */
export function narrateMove(before: Game, session: Session): Text {
  const { game, slots, events } = session;
  const drew = events.some(({ kind }) => kind.case === "drawn");
  const isFreed = (slot: number) => !before.table?.exposed.includes(slot) && !isCell(game, slot);
  const freed = game.table?.exposed.filter(isFreed) ?? [];
  const taken = events.flatMap(placesTakenBy);
  // A draw onto piles has named the top of each already.
  const hasNewTop = (place: AnyPlace) => taken.includes(place) || (drew && place === "waste");
  return [
    events.map((event) => narrateEvent({ game: before, slots }, game, event)),
    game.score !== before.score && text("say.score", { score: game.score }),
    freed.length > 0 && text("say.freed", { cards: namesOf(session, freed) }),
    [...wastesOf(game).keys()].filter(hasNewTop).map((place) => wasteTop(game, place)),
    drew && !game.table?.stockCount && text("say.stockCount", { count: 0 }),
    standing(game),
  ];
}

/** The cards that can be played, for a table that the player has just come to. */
export function narrateTable(session: Session): Text {
  return [playable(session), progress(session)];
}

/** All that a sighted player could learn at a glance. */
export function narrateInFull(session: Session, chosen: AnyPlace | undefined): Text {
  const { game } = session;
  const { stockCount = 0 } = game.table ?? {};
  return [
    chosen !== undefined && text("say.holding", { card: named(session, chosen) }),
    playable(session),
    hasStock(game) && [text("say.stockCount", { count: stockCount }), sentence(passText(game))],
    progress(session),
  ];
}

export function passText({ table, rules }: Game): Message {
  return text("table.pass", { pass: table?.passNumber ?? 1, passes: rules?.passes ?? 0 });
}

/** Why a key that asks for a pile's top card finds none, if that is so. */
export function narrateEmptyPile(game: Game, places: AnyPlace[]): Text | undefined {
  const empty = places.find((place) => !cardAt(game, place));
  if (empty === undefined || typeof empty === "number") return undefined;
  if (!hasStock(game)) return text("say.noStock");
  if (empty === "stock") return text("say.stockClosed");
  // Where there are several piles, the key for the waste reads them all.
  const wastes = [...wastesOf(game).keys()];
  return (wastes.includes(empty) ? [empty] : wastes).map((place) => wasteTop(game, place));
}

/** How the game has ended, or else how its challenge stands. */
export function standing(game: Game): Text {
  if (game.status === Status.PLAYING) return goalsOf(game).map((goal) => sentence(goal.text));
  const { title, cause } = endingOf(game);
  return [sentence(title), cause];
}

/** A label with a full stop, so that a screen reader pauses after it. */
export function sentence(label: Message): Message {
  return text("say.sentence", { text: label });
}

function playable(view: View): Text {
  const { game, slots } = view;
  const exposed = game.table?.exposed ?? [];
  const free = exposed.filter((slot) => !slots[slot]?.kind);
  const reserve = exposed.filter((slot) => slots[slot]?.kind === SlotKind.RESERVE);
  const wastes = [...wastesOf(game).keys()].filter((place) => cardAt(game, place));
  const stockTop = cardAt(game, "stock");
  return [
    free.length > 0 && text("say.free", { cards: namesOf(view, free) }),
    reserve.length > 0 && text("say.reserve", { cards: namesOf(view, reserve) }),
    cellsOf(game).map((slot, index) => cellHolds(index + 1, cardAt(game, slot))),
    wastes.map((place) => wasteTop(game, place)),
    stockTop !== "" && stockShows(stockTop),
  ];
}

function progress({ game, timeLeftMs }: Session): Text {
  const isRunning = timeLeftMs !== undefined && !isOver(game);
  return [standing(game), isRunning && text("say.timeLeft", { time: clockText(timeLeftMs) })];
}

function narrateEvent(before: View, after: Game, { kind }: Event): Message | undefined {
  switch (kind.case) {
    case "drawn": {
      const cards = allOf(kind.value.cards.map((card) => cardName(card, "the")));
      return text("say.drew", { cards });
    }
    case "redealt":
      return text("say.redealt", { pass: after.table?.passNumber ?? 1 });
    case "removed": {
      // A king that leaves by itself may not have been in sight before the move.
      const [first = ""] = kind.value.cards;
      if (kind.value.automatic) return text("say.leftByItself", { name: cardName(first) });
      return text("say.took", { cards: namesOf(before, placesOf(kind.value)) });
    }
    case "stored": {
      const cell = cellsOf(after).indexOf(kind.value.slot) + 1;
      return text("say.stored", { card: cardName(kind.value.card, "the"), cell });
    }
    case "revealed":
      // A card of the layout is named when it is freed.
      return kind.value.slot === undefined ? stockShows(kind.value.card) : undefined;
    case "rowCleared":
      return text("say.rowCleared", { row: kind.value.row + 1 });
    default:
      return undefined;
  }
}

function stockShows(card: string): Message {
  return text("say.stockShows", { card: cardName(card, "the") });
}

function cellHolds(cell: number, card: string): Message {
  if (!card) return text("say.cellEmpty", { cell });
  return text("say.cellHolds", { cell, card: cardName(card, "the") });
}

function wasteTop(game: Game, place: AnyPlace): Message {
  const [top, index] = [cardAt(game, place), pileOf(place)];
  const card = cardName(top, "the");
  if (index === undefined) return top ? text("say.wasteShows", { card }) : text("say.wasteEmpty");
  const pile = index + 1;
  return top ? text("say.pileShows", { pile, card }) : text("say.pileEmpty", { pile });
}
