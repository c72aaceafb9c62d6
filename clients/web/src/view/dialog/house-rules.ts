// The form's house rules. Each value is text, as a link writes it.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Words } from "../../words/words.js";
import { pill } from "../buttons.js";

const COUNTS = [
  ["rows", 1, 9],
  ["decks", 1, 2],
  ["drawCount", 1, 5],
  ["passes", 0, 100],
  ["wastePiles", 1, 3],
  ["reserve", 0, 7],
  ["cells", 0, 2],
] as const;
const PASSES_WITH_PILES = { least: 1, most: 10, usual: 3 };
const CHOICES = [
  ["pairing", ["PAIRING_SUM_13", "PAIRING_NEIGHBORS"]],
  ["win", ["WIN_PYRAMID", "WIN_ALL_CARDS"]],
] as const;
const SWITCHES = ["autoKings", "stockPlayable", "coverPairs", "faceDown"] as const;

interface Editor {
  /** How many rules differ from the variant's. */
  changed: number;
  edit(name: string, value: string): void;
  reset(): void;
}

/** `rules` with one of them changed. Several piles bring the draw and the passes that they need. */
export function withRule(
  rules: Map<string, string>,
  name: string,
  value: string,
): Map<string, string> {
  const edited = new Map(rules).set(name, value);
  if (name !== "wastePiles" || !["2", "3"].includes(value)) return edited;
  const { least, most, usual } = PASSES_WITH_PILES;
  const passes = Number(rules.get("passes"));
  if (passes < least || passes > most) edited.set("passes", String(usual));
  return edited.set("drawCount", value);
}

export function houseRules(
  words: Words,
  rules: Map<string, string>,
  { changed, edit, reset }: Editor,
): TemplateResult {
  const input = ({ target }: Event) => {
    const { name, type, value, checked } = target as HTMLInputElement;
    edit(name, type === "checkbox" ? String(checked) : value);
  };
  // A layout has the rows that its picture shows.
  const counts = COUNTS.filter(([name]) => name !== "rows" || !rules.has("layout")).map(
    ([name, min, max]) => html`
      <label class="field">${words.of(`house.${name}`)} <input type="number" name=${name} min=${min} max=${max} required
        .value=${live(rules.get(name) ?? "")} @input=${input}></label>`,
  );
  const choices = CHOICES.map(([name, values]) => {
    const option = (value: (typeof values)[number]) =>
      html`<option value=${value} .selected=${live(rules.get(name) === value)}>${words.of(`house.${value}`)}</option>`;
    return html`<label class="field">${words.of(`house.${name}`)} <select name=${name} @input=${input}>${values.map(option)}</select></label>`;
  });
  const switches = SWITCHES.map(
    (name) => html`
      <label class="switch"><input type="checkbox" name=${name}
        .checked=${live(rules.get(name) === "true")} @input=${input}> ${words.of(`house.${name}`)}</label>`,
  );
  // A browser cannot point at a bad value inside closed details.
  const reveal = {
    capture: true,
    handleEvent: (event: Event) => (event.currentTarget as Element).setAttribute("open", ""),
  };
  return html`
    <div class="house">
      ${changed ? pill(words.of("house.reset"), reset) : nothing}
      <details @invalid=${reveal}>
        <summary>${words.of("house.title", { count: changed })}</summary>
        <div class="rules">${counts} ${choices} ${switches}</div>
      </details>
    </div>`;
}
