// The form's house rules. Each value is text, as a link writes it.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { pill } from "../buttons.js";

const COUNTS = [
  ["rows", "Rows", 1, 9],
  ["decks", "Decks", 1, 2],
  ["drawCount", "Cards a draw", 1, 5],
  ["passes", "Passes (0: no limit)", 0, 100],
] as const;
const CHOICES = [
  ["pairing", "Pairs", { PAIRING_SUM_13: "Total 13", PAIRING_NEIGHBORS: "Neighbours" }],
  ["win", "To win, clear", { WIN_PYRAMID: "The pyramid", WIN_ALL_CARDS: "Every card" }],
] as const;
const SWITCHES = {
  autoKings: "Kings leave by themselves",
  stockPlayable: "The top of the stock is playable",
  coverPairs: "A card can pair with its cover",
  faceDown: "Covered cards lie face down",
};

export function houseRules(
  rules: Map<string, string>,
  changed: number,
  edit: (name: string, text: string) => void,
  reset: () => void,
): TemplateResult {
  const input = ({ target }: Event) => {
    const { name, type, value, checked } = target as HTMLInputElement;
    edit(name, type === "checkbox" ? String(checked) : value);
  };
  // A layout has the rows that its picture shows.
  const counts = COUNTS.filter(([name]) => name !== "rows" || !rules.has("layout")).map(
    ([name, label, min, max]) => html`
      <label class="field">${label} <input type="number" name=${name} min=${min} max=${max} required
        .value=${live(rules.get(name) ?? "")} @input=${input}></label>`,
  );
  const choices = CHOICES.map(([name, label, options]) => {
    const option = ([value, text]: [string, string]) =>
      html`<option value=${value} .selected=${live(rules.get(name) === value)}>${text}</option>`;
    return html`<label class="field">${label} <select name=${name} @input=${input}>${Object.entries(options).map(option)}</select></label>`;
  });
  const switches = Object.entries(SWITCHES).map(
    ([name, label]) => html`
      <label class="switch"><input type="checkbox" name=${name}
        .checked=${live(rules.get(name) === "true")} @input=${input}> ${label}</label>`,
  );
  // A browser cannot point at a bad value inside closed details.
  const reveal = {
    capture: true,
    handleEvent: (event: Event) => (event.currentTarget as Element).setAttribute("open", ""),
  };
  return html`
    <div class="house">
      <details @invalid=${reveal}>
        <summary>House rules${changed ? ` (${changed} changed)` : ""}</summary>
        <div class="rules">${counts} ${choices} ${switches}</div>
      </details>
      ${changed ? pill("Reset", reset) : nothing}
    </div>`;
}
