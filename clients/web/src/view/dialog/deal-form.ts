import { DealKind, type Game, type Variant } from "kingtut-client";
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Actions } from "../../game/actions.js";
import { challengeOf, dealIn, differences, ruleTexts, today } from "../../model/deals.js";
import { type MessageId, served, type Text } from "../../model/text.js";
import { challengeName, gradeOf, variantName } from "../../words/names.js";
import { problemText } from "../../words/problems.js";
import type { Words } from "../../words/words.js";
import { pill, type Ui } from "../buttons.js";
import { results } from "../results.js";
import { houseRules, withRule } from "./house-rules.js";
import { picture } from "./picture.js";
import { challenges, UnfinishedGames } from "./rows.js";

const KINDS = ["winnable", "fair", "daily", "number", "random"] as const;
const KIND_OF = new Map([
  [DealKind.NUMBERED, "number"],
  [DealKind.RANDOM, "random"],
]);
const GRADES = ["", "easy", "medium", "hard"] as const;

type Option = [value: string, label: string | TemplateResult];

function kindLike(game: Game | undefined): string {
  const { fair, kind = DealKind.WINNABLE } = game?.deal ?? {};
  return fair ? "fair" : (KIND_OF.get(kind) ?? "winnable");
}

/** The new game dialog's form. It starts from the game in play, so Enter deals another like it. */
export class DealForm {
  readonly #game: Game | undefined;
  readonly #values: Map<string, string>;
  #rules: Map<string, string>;
  /** The form has no editor for these parts of the game in play, which are kept or dropped whole. */
  readonly #keeps = { challenge: true, scoring: true };
  readonly #scoring: string | undefined;
  readonly #putAside: UnfinishedGames;
  #lacksVariants = false;
  #problem: Text = [];
  /** The deal that is on its way. */
  #dealing: { call: AbortController; isFair: boolean } | undefined;
  readonly #closed = new AbortController();

  constructor(
    readonly actions: Actions,
    readonly close: () => void,
  ) {
    const game = actions.play.session?.game;
    this.#game = game;
    this.#values = new Map([
      ["variant", game?.variant ?? ""],
      ["kind", kindLike(game)],
      ["grade", game ? gradeOf(game) : ""],
      ["daily", today()],
      ["number", String(1 + Math.floor(Math.random() * 999_999))],
    ]);
    this.#rules = ruleTexts(game?.rules);
    this.#scoring = this.#rules.get("scoring");
    this.#rules.delete("challenge");
    this.#rules.delete("scoring");
    this.#loadVariants();
    this.#putAside = new UnfinishedGames(actions.play, this.#closed.signal);
  }

  /** A deal that is still on its way must not replace the game after the player has said no. */
  cancel(): void {
    this.#closed.abort();
    this.#dealing?.call.abort();
  }

  // The form is never submitted, since a sandboxed frame may forbid that.
  render(ui: Ui): TemplateResult {
    const { words } = ui;
    const enter = (event: KeyboardEvent) => {
      if (event.key === "Enter" && event.target instanceof HTMLInputElement) this.#submit(event);
    };
    const kinds = KINDS.map((kind): Option => [kind, words.of(`form.kind.${kind}`)]);
    const isChallenge = Boolean(this.#game?.progress ?? this.#game?.clock);
    return html`
      <form @keydown=${enter} @input=${() => this.#dealing?.call.abort()}>
        <div class="body">
          ${this.#putAside.render(ui, (kept) => {
            this.close();
            this.actions.bringBack(kept);
          })}
          ${this.#variants(words)}
          ${this.#radios(words.of("form.kind"), "kind", kinds)}
          <div class="detail">${this.#detail(words)}</div>
          ${this.#houseRules(words)}
          ${challenges(ui, isChallenge, (query) => this.#deal(query))}
        </div>
        <div class="submit">
          ${this.#challengeSwitch(words)}
          ${this.#scoring === undefined ? nothing : this.#keepSwitch("scoring", words.of("form.keepScoring"))}
          <p class="problem" role="alert">${words.say(this.#problem)}</p>
          <button type="button" class="pill main" part="button main" aria-disabled=${Boolean(this.#dealing)} autofocus
            @click=${(event: Event) => this.#submit(event)}>${words.of(this.#submitLabel)}</button>
        </div>
      </form>`;
  }

  #variants(words: Words): TemplateResult {
    const { play } = this.actions;
    if (this.#lacksVariants) {
      return html`
        <div class="lacking">
          <p role="alert">${words.of("form.noVariants")}</p>
          ${pill(words.of("offer.tryAgain"), () => this.#loadVariants())}
        </div>`;
    }
    const options = play.variants.map((each): Option => {
      const name = words.say(variantName(each.id, each));
      return [each.id, html`${picture(each.slots, each.rules?.faceDown)}${name}`];
    });
    const chosen = this.#variant;
    return html`
      ${this.#radios(words.of("form.variant"), "variant", options)}
      <div class="description">
        <p>${chosen && words.say(served(`variant.${chosen.id}.description`, {}, chosen.description))}</p>
        ${chosen && results(words, play.statistics.of(chosen.id))}
      </div>`;
  }

  #detail(words: Words): TemplateResult {
    switch (this.#get("kind")) {
      case "winnable":
        return this.#grades(words);
      case "fair":
        return html`<p>${words.of("form.fair")}</p>${this.#grades(words)}`;
      case "daily":
        return html`<label class="field">${words.of("form.date")} <input type="date" name="daily" required max=${today()}
          .value=${live(this.#get("daily"))} @input=${this.#input}></label>`;
      case "number":
        return html`<label class="field">${words.of("form.number")} <input name="number" autocomplete="off" autocapitalize="off" required
          .value=${live(this.#get("number"))} @input=${this.#input}></label>`;
      default:
        return html`<p>${words.of("form.random")}</p>`;
    }
  }

  #grades(words: Words): TemplateResult {
    const grades = GRADES.map((grade): Option => [grade, words.of(`form.grade.${grade || "any"}`)]);
    return this.#radios(words.of("form.grade"), "grade", grades);
  }

  /** With neither a game nor the variants, there are no rules to start from. */
  #houseRules(words: Words) {
    if (!this.#rules.size) return nothing;
    return houseRules(words, this.#rules, {
      changed: this.#variant ? this.#changedRules.length : 0,
      edit: (name, value) => this.#editRules(withRule(this.#rules, name, value)),
      reset: () => this.#editRules(this.#usualRules),
    });
  }

  #challengeSwitch(words: Words) {
    const challenge = this.#game && challengeName(this.#game);
    if (!challenge) return nothing;
    const id =
      challenge.id === "challenge.other" ? "form.keepChallenge" : "form.keepChallenge.named";
    return this.#keepSwitch("challenge", words.of(id, { challenge }));
  }

  /** It stands by the button, where it cannot be scrolled out of sight. */
  #keepSwitch(part: "challenge" | "scoring", label: string): TemplateResult {
    const toggle = () => {
      this.#keeps[part] = !this.#keeps[part];
      this.#editRules(this.#rules);
    };
    return html`
      <label class="switch"><input type="checkbox" .checked=${live(this.#keeps[part])} @input=${toggle}>
        ${label}</label>`;
  }

  #radios(legend: string, name: string, options: Option[]): TemplateResult {
    const radio = ([value, label]: Option) => html`
      <label><input type="radio" name=${name} value=${value}
        .checked=${live(this.#get(name) === value)} @input=${this.#input}><span>${label}</span></label>`;
    return html`<fieldset class=${name}><legend>${legend}</legend>${options.map(radio)}</fieldset>`;
  }

  get #submitLabel(): MessageId {
    if (!this.#dealing) return "form.submit";
    return this.#dealing.isFair ? "notice.seekingFair" : "notice.dealing";
  }

  get #variant(): Variant | undefined {
    return this.actions.play.variants.find(({ id }) => id === this.#get("variant"));
  }

  get #usualRules(): Map<string, string> {
    return ruleTexts(this.#variant?.rules);
  }

  /** All of the rules, while the variant's own are not known. */
  get #changedRules(): [string, string][] {
    return differences(this.#rules, this.#usualRules);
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
    if (resets) this.#keeps.challenge = this.#keeps.scoring = false;
    this.#editRules(resets && this.#variant ? this.#usualRules : this.#rules);
  }

  #editRules(rules: Map<string, string>): void {
    this.#rules = rules;
    this.#problem = [];
    this.actions.play.listener.update();
  }

  async #loadVariants(): Promise<void> {
    const { play } = this.actions;
    this.#lacksVariants = false;
    play.listener.update();
    try {
      await play.loadVariants();
      if (!this.#game) this.#edit("variant", play.variants[0]?.id ?? "");
    } catch (error) {
      if (!this.#closed.signal.aborted) play.listener.failed(error);
      this.#lacksVariants = true;
    }
    play.listener.update();
  }

  #submit(event: Event): void {
    event.preventDefault();
    if (!(event.target as Element).closest("form")?.reportValidity()) return;
    const kind = this.#get("kind");
    const chosen = [
      ["variant", this.#get("variant")],
      [kind, this.#get(kind === "winnable" || kind === "fair" ? "grade" : kind)],
      ...this.#changedRules,
      ...(this.#game && this.#keeps.challenge ? challengeOf(this.#game) : []),
      ...(this.#scoring !== undefined && this.#keeps.scoring ? [["scoring", this.#scoring]] : []),
    ];
    this.#deal(dealIn(new URLSearchParams(chosen)));
  }

  /** If this fails, or the player edits or closes the form first, the old game stays. */
  async #deal(query: string): Promise<void> {
    if (this.#dealing) return;
    const { listener } = this.actions.play;
    const call = new AbortController();
    this.#dealing = { call, isFair: new URLSearchParams(query).has("fair") };
    this.#editRules(this.#rules);
    try {
      await this.actions.deal(query, call.signal);
      this.close();
    } catch (error) {
      if (!call.signal.aborted) {
        listener.failed(error);
        this.#problem = problemText(error);
      }
    }
    this.#dealing = undefined;
    listener.update();
  }
}
