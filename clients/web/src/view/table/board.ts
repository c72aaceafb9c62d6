import { type AnyPlace, type Move, SlotKind, Status } from "kingtut-client";
import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Hand } from "../../game/hand.js";
import {
  FACE_DOWN,
  freeCell,
  isPlayable,
  pileOf,
  placesIn,
  stockMove,
  turnsStock,
  wastesOf,
} from "../../model/places.js";
import { type Message, type MessageId, text } from "../../model/text.js";
import { cardName, placeName, type View } from "../../words/names.js";
import { passText } from "../../words/narration.js";
import type { Words } from "../../words/words.js";
import { icon } from "../art.js";
import type { Faces } from "./faces.js";
import { type Box, type Geometry, styleOf, wasteBox } from "./geometry.js";

export interface Scene extends View {
  geometry: Geometry;
  words: Words;
  faces: Faces;
  /** The move that a hint or a demonstration points at. */
  marked: Move | undefined;
  /** Missing while the player only watches. */
  hand: Hand | undefined;
}

export function board(scene: Scene): TemplateResult {
  const wastes = [...wastesOf(scene.game)].map(([place, cards]) => waste(scene, place, cards));
  return html`
    ${slotsOfKind(scene, undefined, "pyramid")}
    ${slotsOfKind(scene, SlotKind.RESERVE, "reserve")}
    ${slotsOfKind(scene, SlotKind.CELL, "cells")}
    ${scene.geometry.hasStock ? html`${stock(scene)} ${wastes}` : nothing}
    ${discard(scene)}`;
}

function slotsOfKind(
  scene: Scene,
  kind: SlotKind | undefined,
  name: "pyramid" | "reserve" | "cells",
) {
  // In reading order, each card is drawn over those that it covers.
  const slots = [...scene.slots.entries()]
    .filter(([, slot]) => slot.kind === kind)
    .sort(([, a], [, b]) => a.row - b.row || a.column - b.column);
  if (!slots.length) return nothing;
  const cards = slots.map(([slot]) => {
    const [code, box] = [scene.game.table?.pyramid[slot], scene.geometry.slots[slot]];
    if (!box) return nothing;
    const held = code ? card(scene, code, box, placeName(scene, slot), slot) : nothing;
    return kind === SlotKind.CELL ? html`${cell(scene, slot, box)}${held}` : held;
  });
  return html`<div class=${name} role="group" aria-label=${scene.words.of(`table.${name}`)}>${cards}</div>`;
}

/** A button while it is empty, and an outline around its card after that. */
function cell(scene: Scene, slot: number, box: Box): TemplateResult {
  const { game, words, marked, hand } = scene;
  if (game.table?.pyramid[slot]) {
    return html`<div class="card hollow cell" part="space cell" .style=${styleOf(box)}></div>`;
  }
  const hinted = marked?.kind.case === "store" && slot === freeCell(game);
  const label = { name: text("table.emptyCell"), place: placeName(scene, slot) };
  return html`
    <button
      class="card hollow cell ${tokens({ marked: hinted })}"
      part="space cell ${tokens({ hinted })}"
      .style=${styleOf(box)}
      data-place=${slot}
      aria-label=${words.of(labelOf(false, hinted), label)}
      aria-disabled=${!hand}
      tabindex=${hand ? 0 : -1}
      @click=${() => hand?.store()}
    >${icon("store")}</button>`;
}

function stock(scene: Scene): TemplateResult {
  const { game, geometry, words, marked, hand } = scene;
  const { stockCount: count = 0, stockTop = "" } = game.table ?? {};
  const legal = stockMove(game);
  const label = text(count ? "table.draw" : "table.redeal");
  const hinted = turnsStock(marked);
  const disabled = !legal || !hand;
  const turn = () => hand?.turnStock();
  // The button does the same as a click on the pile, which keyboards and screen readers can skip.
  return html`
    <div role="group" aria-label=${words.of("table.stock", { count })}>
      <div aria-hidden="true" data-does="turn" @click=${turn}>
        <div class="card hollow" part="space" .style=${styleOf(geometry.stock)}>
          ${game.status === Status.WON ? nothing : icon(legal ? "redeal" : "close")}
        </div>
        ${count > (stockTop ? 1 : 0) ? back(scene, geometry.stock, "stock") : nothing}
      </div>
      ${stockTop ? card(scene, stockTop, geometry.stock, text("place.stock"), "stock") : nothing}
      <button
        class="turn ${tokens({ marked: hinted })}"
        part="button draw ${tokens({ disabled })}"
        .style=${styleOf(geometry.turn)}
        aria-label=${words.say(label)}
        title=${words.of("table.withKey", { label, key: "D" })}
        aria-disabled=${disabled}
        @click=${turn}
      >${icon(count ? "draw" : "redeal")}</button>
      ${caption(scene, geometry.stock, text("table.left", { count }))}
      ${caption(scene, geometry.waste, passText(game))}
    </div>`;
}

/** The waste, or one of several piles. */
function waste(scene: Scene, place: AnyPlace, cards: string[]): TemplateResult {
  const { geometry, words } = scene;
  const [count, pile] = [cards.length, pileOf(place)];
  // A second fan's worth lies buried, for a draw to land on.
  const shown = [...cards.entries()].slice(-2 * geometry.fan);
  const draw = ([index, code]: [number, string]) => {
    const box = wasteBox(geometry, place, index, count);
    const depth = count - 1 - index;
    const where = depth ? text("place.inWaste") : placeName(scene, place);
    return card(scene, code, box, where, depth ? undefined : place, depth >= geometry.fan);
  };
  const label =
    pile === undefined
      ? text("table.waste", { count })
      : text("table.pile", { pile: pile + 1, count });
  return html`
    <div class="waste" role="group" aria-label=${words.say(label)}>
      <div class="card hollow" part="space" .style=${styleOf(wasteBox(geometry, place, 0, 0))}></div>
      ${repeat(shown, ([index]) => index, draw)}
    </div>`;
}

function discard(scene: Scene): TemplateResult {
  const box = scene.geometry.discard;
  const count = scene.game.table?.discardCount ?? 0;
  return html`
    <div class="card hollow" part="space" data-discard .style=${styleOf(box)}></div>
    ${count ? back(scene, box, "discard") : nothing} ${caption(scene, box, text("table.taken", { count }))}`;
}

function back({ faces }: Scene, box: Box, pile: string): TemplateResult {
  return html`
    <div class="card ${pile}" part="card back" aria-hidden="true" .style=${styleOf(box)}>${faces.of(FACE_DOWN)}</div>`;
}

function caption({ geometry, words }: Scene, box: Box, message: Message): TemplateResult {
  const right = box === geometry.discard && box.x > geometry.stock.x;
  return html`<div part="caption" class="caption ${tokens({ right })}" .style=${styleOf(box)}><span dir=${words.dir}>${words.say(message)}</span></div>`;
}

function card(
  { game, words, faces, marked, hand }: Scene,
  code: string,
  box: Box,
  where: Message,
  place: AnyPlace | undefined,
  buried = false,
): TemplateResult {
  const playable = place !== undefined && isPlayable(game, place);
  const chosen = playable && hand?.play.chosen === place;
  const hinted = playable && placesIn(marked).includes(place);
  // A covered card that has a legal move must not look different: that would be a free hint.
  const covered = typeof place === "number" ? !game.table?.exposed.includes(place) : !place;
  return html`
    <button
      class="card ${tokens({ covered, chosen, buried, marked: hinted })}"
      part="card ${tokens({ covered, chosen, hinted, back: code === FACE_DOWN })}"
      .style=${styleOf(box)}
      data-card=${code}
      data-place=${place ?? nothing}
      aria-label=${words.of(labelOf(covered, hinted), { name: cardName(code), place: where })}
      aria-pressed=${playable ? chosen : nothing}
      aria-disabled=${!playable || !hand}
      tabindex=${playable && hand ? 0 : -1}
      ?inert=${buried}
      @click=${() => (place === undefined ? hand?.refuseCovered(code) : hand?.pick(place))}
    >${faces.of(code)}</button>`;
}

function labelOf(covered: boolean, hinted: boolean): MessageId {
  if (covered) return hinted ? "card.label.coveredSuggested" : "card.label.covered";
  return hinted ? "card.label.suggested" : "card.label";
}

/** The names that are true, for a list of classes or parts. */
function tokens(states: Record<string, boolean>): string {
  return Object.keys(states)
    .filter((name) => states[name])
    .join(" ");
}
