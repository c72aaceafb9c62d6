import { type Move, type Place, Status } from "kingtut-client";
import { html, nothing, type TemplateResult } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { repeat } from "lit/directives/repeat.js";
import type { Hand } from "../../game/hand.js";
import { FACE_DOWN, isPlayable, placesIn, stockMove } from "../../game/places.js";
import { cardName, counted, placeName, type View } from "../../words/names.js";
import { cardArt, icon } from "../art.js";
import { type Box, type Geometry, styleOf, wasteBox } from "./geometry.js";

export interface Scene extends View {
  geometry: Geometry;
  /** The move that a hint or a demonstration points at. */
  marked: Move | undefined;
  /** Missing while the player only watches. */
  hand: Hand | undefined;
}

export function board(scene: Scene): TemplateResult {
  const piles = scene.geometry.hasStock ? html`${stock(scene)} ${waste(scene)}` : nothing;
  return html`${layout(scene)} ${piles} ${discard(scene)}`;
}

function layout(scene: Scene): TemplateResult {
  // In reading order, each card is drawn over those that it covers.
  const slots = [...scene.slots.entries()].sort(
    ([, a], [, b]) => a.row - b.row || a.column - b.column,
  );
  const cards = slots.map(([slot]) => {
    const name = scene.game.table?.pyramid[slot];
    const box = scene.geometry.slots[slot];
    return name && box ? card(scene, name, box, placeName(scene, slot), slot) : nothing;
  });
  return html`<div class="pyramid" role="group" aria-label="Pyramid">${cards}</div>`;
}

function stock(scene: Scene): TemplateResult {
  const { game, geometry, marked, hand } = scene;
  const { stockCount = 0, stockTop = "", passNumber = 1 } = game.table ?? {};
  const legal = stockMove(game);
  const passes = game.rules?.passes;
  const label = stockCount ? "Draw" : "Turn the waste over";
  const turn = () => hand?.turnStock();
  // The button does the same as a click on the pile, which keyboards and screen readers can skip.
  return html`
    <div role="group" aria-label="Stock, ${counted(stockCount, "card")}">
      <div class="card hollow" aria-hidden="true" .style=${styleOf(geometry.stock)} @click=${turn}>
        ${game.status === Status.WON ? nothing : icon(legal ? "redeal" : "close")}
      </div>
      ${stockCount > (stockTop ? 1 : 0) ? back(geometry.stock, "stock", turn) : nothing}
      ${stockTop ? card(scene, stockTop, geometry.stock, "top of the stock", "stock") : nothing}
      <button
        class=${classMap({ turn: true, marked: marked !== undefined && marked.kind.case !== "remove" })}
        .style=${styleOf(geometry.turn)}
        aria-label=${label}
        title="${label} (D)"
        aria-disabled=${!legal || !hand}
        @click=${turn}
      >${icon(stockCount ? "draw" : "redeal")}</button>
      ${caption(geometry.stock, `${stockCount} left`)}
      ${caption(geometry.waste, passes ? `Pass ${passNumber} of ${passes}` : `Pass ${passNumber}`)}
    </div>`;
}

function waste(scene: Scene): TemplateResult {
  const { geometry } = scene;
  const cards = scene.game.table?.waste ?? [];
  // A second fan's worth lies buried, for a draw to land on.
  const shown = [...cards.entries()].slice(-2 * geometry.fan);
  const draw = ([index, name]: [number, string]) => {
    const box = wasteBox(geometry, index, cards.length);
    const depth = cards.length - 1 - index;
    const where = depth ? "in the waste" : "top of the waste";
    return card(scene, name, box, where, depth ? undefined : "waste", depth >= geometry.fan);
  };
  return html`
    <div class="waste" role="group" aria-label="Waste, ${counted(cards.length, "card")}">
      <div class="card hollow" .style=${styleOf(geometry.waste)}></div>
      ${repeat(shown, ([index]) => index, draw)}
    </div>`;
}

function discard({ game, geometry }: Scene): TemplateResult {
  const count = game.table?.discardCount ?? 0;
  return html`
    <div class="card hollow" data-discard .style=${styleOf(geometry.discard)}></div>
    ${count ? back(geometry.discard, "discard") : nothing} ${caption(geometry.discard, `${count} taken`)}`;
}

function back(box: Box, pile: string, click?: () => void): TemplateResult {
  return html`
    <div class="card ${pile}" aria-hidden="true" .style=${styleOf(box)} @click=${click}>${cardArt(FACE_DOWN)}</div>`;
}

function caption(box: Box, text: string): TemplateResult {
  return html`<div class="caption" .style=${styleOf(box)}><span>${text}</span></div>`;
}

function card(
  { game, marked, hand }: Scene,
  name: string,
  box: Box,
  where: string,
  place: Place | undefined,
  buried = false,
): TemplateResult {
  const playable = place !== undefined && isPlayable(game, place);
  const chosen = playable && hand?.chosen === place;
  const hinted = playable && placesIn(marked).includes(place);
  // A covered card that has a legal move must not look different: that would be a free hint.
  const covered = typeof place === "number" ? !game.table?.exposed.includes(place) : !place;
  const click = (event: PointerEvent) => {
    // The second half of a double click would land on the card underneath. Quick taps on two
    // neighbouring cards can also count as double, so they are let through.
    if (event.detail > 1 && event.pointerType !== "touch") return;
    if (place === undefined) hand?.refuseCovered(name);
    else hand?.pick(place);
  };
  return html`
    <button
      class=${classMap({ card: true, covered, chosen, buried, marked: hinted })}
      .style=${styleOf(box)}
      data-place=${place ?? nothing}
      aria-label="${cardName(name)}, ${where}${covered ? ", covered" : ""}${hinted ? ", suggested" : ""}"
      aria-pressed=${playable ? chosen : nothing}
      aria-disabled=${!playable || !hand}
      tabindex=${playable && hand ? 0 : -1}
      ?inert=${buried}
      @click=${click}
    >${cardArt(name)}</button>`;
}
