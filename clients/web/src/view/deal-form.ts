import { DealKind, Difficulty, type Game, type Variant } from "kingtut-client";
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { dealIn, ruleTexts, today } from "../game/deals.js";
import { problemText } from "../game/notices.js";
import type { Play } from "../game/play.js";

const KINDS = { winnable: "Winnable", daily: "Daily", number: "Numbered", random: "Random" };
const KIND_OF = new Map([
  [DealKind.NUMBERED, "number"],
  [DealKind.RANDOM, "random"],
]);
const GRADES = { "": "Any", easy: "Easy", medium: "Medium", hard: "Hard" };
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

/** The new game dialog's form. It starts from the game in play, so Enter deals another like it. */
export class DealForm {
  #values = new Map<string, string>();
  #problem = "";
  #dealing = false;
  readonly #closed = new AbortController();

  constructor(
    readonly play: Play,
    readonly done: () => void,
    game: Game | undefined = play.session?.game,
  ) {
    const grade = game?.deal?.difficulty ? Difficulty[game.deal.difficulty] : "";
    this.#values = new Map([
      ["variant", game?.variant ?? ""],
      ["kind", KIND_OF.get(game?.deal?.kind ?? DealKind.WINNABLE) ?? "winnable"],
      ["winnable", grade?.toLowerCase() ?? ""],
      ["daily", today()],
      ["number", String(1 + Math.floor(Math.random() * 999_999))],
      ...ruleTexts(game?.rules),
    ]);
    this.#attempt(async () => {
      await play.loadVariants();
      if (!game) this.#chooseVariant(play.variants[0]);
    });
  }

  /** A deal that is still on its way must not replace the game after the player has said no. */
  cancel(): void {
    this.#closed.abort();
  }

  render(): TemplateResult {
    const variant = this.#variant;
    const kind = this.#get("kind");
    const names = Object.fromEntries(this.play.variants.map(({ id, name }) => [id, name]));
    return html`
      <form @submit=${(event: Event) => this.#submit(event)}>
        ${this.#radios("Game", "variant", names)}
        <p class="description">${variant?.description}</p>
        ${this.#radios("Deal", "kind", KINDS)}
        <div class="detail">
          ${kind === "winnable" ? this.#radios("Difficulty", "winnable", GRADES) : nothing}
          ${
            kind === "daily"
              ? html`<label class="field">Date <input type="date" name="daily" required max=${today()}
                  .value=${live(this.#get("daily"))} @input=${this.#edit}></label>`
              : nothing
          }
          ${
            kind === "number"
              ? html`<label class="field">Deal number <input name="number" inputmode="numeric" autocomplete="off" required
                  .value=${live(this.#get("number"))} @input=${this.#edit}></label>`
              : nothing
          }
          ${kind === "random" ? html`<p>A plain shuffle, which may be impossible to win.</p>` : nothing}
        </div>
        ${this.#houseRules()}
        <div class="submit">
          <p class="problem" role="alert">${this.#problem}</p>
          <button class="pill main" aria-disabled=${this.#dealing} autofocus>${this.#dealing ? "Dealing…" : "Deal"}</button>
        </div>
      </form>`;
  }

  #houseRules(): TemplateResult {
    const changed = this.#changedRules().length;
    const counts = COUNTS.map(
      ([name, label, min, max]) => html`
        <label class="field">${label} <input type="number" name=${name} min=${min} max=${max} required
          .value=${live(this.#get(name))} @input=${this.#edit}></label>`,
    );
    const choices = CHOICES.map(([name, label, options]) => {
      const option = ([value, text]: [string, string]) =>
        html`<option value=${value} .selected=${live(this.#get(name) === value)}>${text}</option>`;
      return html`<label class="field">${label} <select name=${name} @input=${this.#edit}>${Object.entries(options).map(option)}</select></label>`;
    });
    const switches = Object.entries(SWITCHES).map(
      ([name, label]) => html`
        <label class="switch"><input type="checkbox" name=${name}
          .checked=${live(this.#get(name) === "true")} @input=${this.#edit}> ${label}</label>`,
    );
    // A browser cannot point at a bad value inside closed details.
    const reveal = {
      capture: true,
      handleEvent: (event: Event) => (event.currentTarget as Element).setAttribute("open", ""),
    };
    return html`
      <details @invalid=${reveal}>
        <summary>House rules${changed ? ` (${changed} changed)` : ""}</summary>
        <div class="rules">${counts} ${choices} ${switches}</div>
      </details>`;
  }

  #radios(legend: string, name: string, options: Record<string, string>): TemplateResult {
    const radio = ([value, label]: [string, string]) => html`
      <label><input type="radio" name=${name} value=${value}
        .checked=${live(this.#get(name) === value)} @input=${this.#edit}><span>${label}</span></label>`;
    return html`<fieldset class=${name}><legend>${legend}</legend>${Object.entries(options).map(radio)}</fieldset>`;
  }

  get #variant(): Variant | undefined {
    return this.play.variants.find(({ id }) => id === this.#get("variant"));
  }

  #get(name: string): string {
    return this.#values.get(name) ?? "";
  }

  #changedRules(): [string, string][] {
    const usual = [...ruleTexts(this.#variant?.rules)];
    return usual
      .filter(([name, text]) => this.#get(name) !== text)
      .map(([name]) => [name, this.#get(name)]);
  }

  #chooseVariant(variant: Variant | undefined): void {
    this.#values = new Map([
      ...this.#values,
      ["variant", variant?.id ?? ""],
      ...ruleTexts(variant?.rules),
    ]);
  }

  readonly #edit = (event: Event): void => {
    const { name, type, value, checked } = event.target as HTMLInputElement;
    this.#values.set(name, type === "checkbox" ? String(checked) : value);
    if (name === "variant") this.#chooseVariant(this.#variant);
    this.#problem = "";
    this.play.listener.update();
  };

  async #submit(event: Event): Promise<void> {
    event.preventDefault();
    if (this.#dealing) return;
    this.#dealing = true;
    const kind = this.#get("kind");
    await this.#attempt(async () => {
      await this.play.loadVariants();
      const query = new URLSearchParams([
        ["variant", this.#get("variant")],
        [kind, this.#get(kind)],
        ...this.#changedRules(),
      ]);
      await this.play.deal(dealIn(query), this.#closed.signal);
      this.done();
    });
    this.#dealing = false;
    this.play.listener.update();
  }

  async #attempt(action: () => Promise<void>): Promise<void> {
    this.#problem = "";
    this.play.listener.update();
    try {
      await action();
    } catch (error) {
      if (this.#closed.signal.aborted) return;
      this.play.listener.failed(error);
      this.#problem = problemText(error);
    }
    this.play.listener.update();
  }
}
