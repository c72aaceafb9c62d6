import { DealKind, Difficulty, type Variant } from "kingtut-client";
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { CHALLENGES } from "../../game/challenges.js";
import { dealGame, dealIn, differences, ruleTexts, today } from "../../game/deals.js";
import { problemText } from "../../game/notices.js";
import type { Play } from "../../game/play.js";
import { begin, bringBack } from "../../game/replacing.js";
import type { Kept } from "../../storage/shelf.js";
import { counted, dealName, variantName } from "../../words/names.js";
import { results } from "../results.js";
import { houseRules } from "./house-rules.js";
import { picture } from "./picture.js";

const KINDS = { winnable: "Winnable", daily: "Daily", number: "Numbered", random: "Random" };
const KIND_OF = new Map([
  [DealKind.NUMBERED, "number"],
  [DealKind.RANDOM, "random"],
]);
const GRADES = { "": "Any", easy: "Easy", medium: "Medium", hard: "Hard" };

/** The new game dialog's form. It starts from the game in play, so Enter deals another like it. */
export class DealForm {
  readonly #values: Map<string, string>;
  #rules: Map<string, string>;
  #unfinished: Kept[] = [];
  #problem = "";
  #dealing = false;
  readonly #closed = new AbortController();

  constructor(
    readonly play: Play,
    readonly close: () => void,
  ) {
    const game = play.session?.game;
    const grade = game?.deal?.difficulty ? Difficulty[game.deal.difficulty] : "";
    this.#values = new Map([
      ["variant", game?.variant ?? ""],
      ["kind", KIND_OF.get(game?.deal?.kind ?? DealKind.WINNABLE) ?? "winnable"],
      ["winnable", grade?.toLowerCase() ?? ""],
      ["daily", today()],
      ["number", String(1 + Math.floor(Math.random() * 999_999))],
    ]);
    this.#rules = ruleTexts(game?.rules);
    this.#rules.delete("challenge");
    this.#attempt(async () => {
      const others = play.saves.unfinished();
      this.#unfinished = others.filter(({ session }) => session.game.id !== game?.id);
      await play.loadVariants();
      if (!game) this.#edit("variant", play.variants[0]?.id ?? "");
    });
  }

  /** A deal that is still on its way must not replace the game after the player has said no. */
  cancel(): void {
    this.#closed.abort();
  }

  // The form is never submitted, since a sandboxed frame may forbid that.
  render(): TemplateResult {
    const variant = this.#variant;
    const variants = this.play.variants.map(
      ({ id, name, slots, rules }): Option => [id, html`${picture(slots, rules?.faceDown)}${name}`],
    );
    const enter = (event: KeyboardEvent) => {
      if (event.key === "Enter" && event.target instanceof HTMLInputElement) this.#submit(event);
    };
    return html`
      <form @keydown=${enter}>
        <div class="body">
          ${this.#unfinishedGames()}
          ${this.#radios("Game", "variant", variants)}
          <div class="description">
            <p>${variant?.description}</p>
            ${variant && results(this.play.statistics.of(variant.id))}
          </div>
          ${this.#radios("Deal", "kind", Object.entries(KINDS))}
          <div class="detail">${this.#detail()}</div>
          ${houseRules(
            this.#rules,
            this.#changedRules.length,
            (name, text) => this.#editRules(new Map(this.#rules).set(name, text)),
            () => this.#editRules(ruleTexts(variant?.rules)),
          )}
          ${this.#challenges()}
        </div>
        <div class="submit">
          <p class="problem" role="alert">${this.#problem}</p>
          <button type="button" class="pill main" aria-disabled=${this.#dealing} autofocus
            @click=${(event: Event) => this.#submit(event)}>${this.#dealing ? "Dealing…" : "Deal"}</button>
        </div>
      </form>`;
  }

  #detail(): TemplateResult {
    switch (this.#get("kind")) {
      case "winnable":
        return this.#radios("Difficulty", "winnable", Object.entries(GRADES));
      case "daily":
        return html`<label class="field">Date <input type="date" name="daily" required max=${today()}
          .value=${live(this.#get("daily"))} @input=${this.#input}></label>`;
      case "number":
        return html`<label class="field">Deal number <input name="number" autocomplete="off" autocapitalize="off" required
          .value=${live(this.#get("number"))} @input=${this.#input}></label>`;
      default:
        return html`<p>A plain shuffle, which may be impossible to win.</p>`;
    }
  }

  #challenges(): TemplateResult {
    const game = this.play.session?.game;
    const rows = CHALLENGES.map(({ name, aim, deal }) =>
      row(name, aim, () => this.#deal(() => deal)),
    );
    return html`<details ?open=${Boolean(game?.progress ?? game?.clock)}><summary>Challenges</summary>${rows}</details>`;
  }

  #unfinishedGames() {
    const rows = this.#unfinished.map((kept) => {
      const { game } = kept.session;
      const name = variantName(game, this.play.variantOf(game));
      return row(name, `${dealName(game)}, ${counted(game.moveCount, "move")}`, () => {
        this.close();
        bringBack(this.play, kept);
      });
    });
    if (!rows.length) return nothing;
    return html`<details><summary>Bring back a game (${rows.length})</summary>${rows}</details>`;
  }

  #radios(legend: string, name: string, options: Option[]): TemplateResult {
    const radio = ([value, label]: Option) => html`
      <label><input type="radio" name=${name} value=${value}
        .checked=${live(this.#get(name) === value)} @input=${this.#input}><span>${label}</span></label>`;
    return html`<fieldset class=${name}><legend>${legend}</legend>${options.map(radio)}</fieldset>`;
  }

  get #variant(): Variant | undefined {
    return this.play.variants.find(({ id }) => id === this.#get("variant"));
  }

  get #changedRules(): [string, string][] {
    return this.#variant ? differences(this.#rules, ruleTexts(this.#variant.rules)) : [];
  }

  #get(name: string): string {
    return this.#values.get(name) ?? "";
  }

  readonly #input = ({ target }: Event): void => {
    const { name, value } = target as HTMLInputElement;
    this.#edit(name, value);
  };

  #edit(name: string, value: string): void {
    this.#values.set(name, value);
    // With the last game's house rules, the daily deal would not be the one that others play.
    const resets = name === "variant" || (name === "kind" && value === "daily");
    this.#editRules(resets ? ruleTexts(this.#variant?.rules) : this.#rules);
  }

  #editRules(rules: Map<string, string>): void {
    this.#rules = rules;
    this.#problem = "";
    this.play.listener.update();
  }

  #submit(event: Event): void {
    event.preventDefault();
    if (!(event.target as Element).closest("form")?.reportValidity()) return;
    this.#deal(() => {
      const kind = this.#get("kind");
      const chosen = [
        ["variant", this.#get("variant")],
        [kind, this.#get(kind)],
      ];
      return dealIn(new URLSearchParams([...chosen, ...this.#changedRules]));
    });
  }

  /** If this fails or is cancelled, the old game stays. */
  async #deal(query: () => string): Promise<void> {
    if (this.#dealing) return;
    this.#dealing = true;
    await this.#attempt(async () => {
      await this.play.loadVariants();
      const session = await dealGame(this.play.client, query(), this.#closed.signal);
      this.close();
      begin(this.play, session);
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

type Option = [value: string, label: string | TemplateResult];

function row(title: string, detail: string, run: () => void): TemplateResult {
  return html`<button type="button" class="row" @click=${run}><strong>${title}</strong> <small>${detail}</small></button>`;
}
