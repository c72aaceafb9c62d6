import {
  EventSchema,
  type Game,
  type GameJson,
  GameSchema,
  type HintResponseJson,
  HintResponseSchema,
  type MoveJson,
  MoveSchema,
  type NewGameRequestJson,
  Status,
} from "kingtut-client";
import { LitElement, type PropertyValues, type TemplateResult } from "lit";
import type { ActionName, KingTutGameElement, KingTutGameEventMap } from "./api.js";
import { controlsIn, faultsIn, isOn, setupOf } from "./attributes.js";
import { Actions } from "./game/actions.js";
import { Commands } from "./game/commands.js";
import { dealInAddress } from "./game/links.js";
import { open } from "./game/opening.js";
import { CONTROLS } from "./game/permissions.js";
import type { Change } from "./game/play.js";
import { asRest, failureOf, readMove, rejectionOf } from "./rest.js";
import { SCRIPT_FOLDER } from "./script-folder.js";
import { Screen, STYLES } from "./view/screen.js";
import { Language } from "./words/language.js";
import type { Messages } from "./words/words.js";

/** How long the first drawing waits for a language, so that English does not flash by. */
const WAIT_FOR_LANGUAGE_MS = 1_000;

/** `<king-tut-game>`. api.ts describes what it offers a host. */
export class KingTutGame extends LitElement implements KingTutGameElement {
  static override styles = STYLES;
  static override properties = {
    server: {},
    // Even the same text is news, since a portal's handle may not change with an extension.
    state: { hasChanged: () => true },
    variant: {},
    deal: {},
    noUndo: { converter: isOn, attribute: "no-undo" },
    links: { converter: isOn },
    controls: {},
    cardArt: { attribute: "card-art" },
    messages: { attribute: false },
  };

  /** `lang` is every element's own property, so it is only watched. */
  static override get observedAttributes(): string[] {
    // biome-ignore lint/complexity/noThisInStatic: Lit reads `properties` from `this`.
    return [...super.observedAttributes, "lang"];
  }

  declare server?: string | null;
  declare state?: string | null;
  declare variant?: string | null;
  declare deal?: string | null;
  declare noUndo?: boolean;
  declare links?: boolean;
  declare controls?: string | null;
  declare cardArt?: string | null;
  declare messages?: Messages | null;

  #actions: Actions | undefined;
  #commands: Commands | undefined;
  #presence: AbortController | undefined;
  /** Frameworks compare `game` by identity, so each game is written once. */
  readonly #written = new WeakMap<Game, GameJson>();
  readonly #screen = new Screen(this);
  readonly #language = new Language(
    () => [SCRIPT_FOLDER, setupOf(this).server],
    () => this.requestUpdate(),
    (reason, message) => this.#emit("kingtut-error", { reason, message }),
  );

  get game(): GameJson | undefined {
    const game = this.#actions?.play.session?.game;
    return game && this.#write(game);
  }

  get moves(): MoveJson[] {
    return this.#actions?.play.session?.moves.map((move) => asRest(MoveSchema, move)) ?? [];
  }

  async newGame(request?: NewGameRequestJson): Promise<GameJson> {
    const game = await this.#call((commands) => commands.newGame(request ?? undefined));
    this.#screen.dialogs.close();
    return this.#write(game);
  }

  async play(move: MoveJson): Promise<GameJson> {
    return this.#write(await this.#call((commands) => commands.move(readMove(move))));
  }

  async undo(): Promise<GameJson> {
    return this.#write(await this.#call((commands) => commands.travel("undo")));
  }

  async redo(): Promise<GameJson> {
    return this.#write(await this.#call((commands) => commands.travel("redo")));
  }

  async restart(): Promise<GameJson> {
    return this.#write(await this.#call((commands) => commands.travel("restart")));
  }

  async hint(): Promise<HintResponseJson> {
    return asRest(HintResponseSchema, await this.#call((commands) => commands.hint()));
  }

  can(action: ActionName): boolean {
    if (!CONTROLS.includes(action)) throw new TypeError(`There is no action "${action}".`);
    return this.#actions?.allows(action) ?? false;
  }

  override focus(options?: FocusOptions): void {
    this.#screen.focus(options);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#arrive();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#leave();
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    super.attributeChangedCallback(name, old, value);
    if (name === "lang") this.requestUpdate();
  }

  protected override async scheduleUpdate(): Promise<void> {
    if (!this.hasUpdated) {
      const patience = new Promise((resolve) => setTimeout(resolve, WAIT_FOR_LANGUAGE_MS));
      await Promise.race([this.#language.choose(this.lang, this.messages), patience]);
    }
    super.scheduleUpdate();
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.#language.choose(this.lang, this.messages);
    // A host may copy each new state into the attribute. That is the same game, so it goes on.
    const knownStates = [changed.get("state"), this.game?.state?.sealed];
    const isNewState = changed.has("state") && !knownStates.includes(this.state);
    const isNewDeal = ["server", "variant", "deal"].some((name) => changed.has(name));
    if (!this.hasUpdated || isNewState || isNewDeal) this.#open();
    else if (changed.has("state") && this.state) this.#actions?.watch.lookForExtension();
    if (changed.has("controls") || changed.has("noUndo")) this.#withdraw();
    for (const message of faultsIn(this, changed)) {
      this.#emit("kingtut-error", { reason: "INVALID_REQUEST", message });
    }
  }

  protected override render(): TemplateResult | undefined {
    return (
      this.#actions && this.#screen.render(this.#actions, this.#language.words, this.cardArt ?? "")
    );
  }

  /** Opens the game that the attributes describe. */
  #open(): void {
    this.#leave();
    const setup = setupOf(this);
    const actions: Actions = new Actions(setup, {
      limits: () => ({ noUndo: isOn(this.noUndo), controls: controlsIn(this.controls) }),
      consents: (action) => this.#emit("kingtut-action", { action }),
      openDialog: (dialog) => this.#screen.dialogs.open(dialog, actions),
      update: () => this.requestUpdate(),
      moving: (motion) => actions === this.#actions && this.#screen.table.queue(motion),
      changed: (game, change) => this.#announce(game, change),
      failed: (error) => this.#emit("kingtut-error", failureOf(error)),
    });
    this.#actions = actions;
    this.#commands?.close();
    this.#commands = new Commands(actions);
    if (this.isConnected) this.#arrive();
    if (setup.state !== "") open(actions.play);
    this.requestUpdate();
  }

  /** Ends what the player has begun and is no longer offered. */
  #withdraw(): void {
    const [actions, { dialogs }] = [this.#actions, this.#screen];
    if (actions?.coach.demo && !actions.offers("solution")) actions.coach.leaveDemo();
    if (dialogs.shown && !actions?.offers(dialogs.shown)) dialogs.close();
  }

  #arrive(): void {
    this.#presence = new AbortController();
    const { signal } = this.#presence;
    this.#actions?.attach(signal);
    // A shared link that differs only in its fragment does not reload the page.
    const onHashChange = ({ oldURL, newURL }: HashChangeEvent) => {
      const isOtherDeal = dealInAddress(oldURL) !== dealInAddress(newURL);
      if (isOn(this.links) && !this.state && isOtherDeal) this.#open();
    };
    addEventListener("hashchange", onHashChange, { signal });
  }

  #leave(): void {
    this.#presence?.abort();
    this.#screen.dialogs.close();
  }

  async #call<Result>(call: (commands: Commands) => Promise<Result>): Promise<Result> {
    // Attributes that were set just before the call come into force first.
    await this.updateComplete;
    try {
      return await call(this.#commands as Commands);
    } catch (error) {
      throw rejectionOf(error);
    }
  }

  #announce(changed: Game, { cause, move, events = [] }: Change): void {
    const game = this.#write(changed);
    this.#emit("kingtut-change", {
      game,
      cause,
      ...(move && { move: asRest(MoveSchema, move) }),
      events: events.map((event) => asRest(EventSchema, event)),
    });
    if (changed.status === Status.WON) this.#emit("kingtut-won", { game });
  }

  #write(game: Game): GameJson {
    const json = this.#written.get(game) ?? asRest(GameSchema, game);
    this.#written.set(game, json);
    return json;
  }

  /** False if a listener cancelled it. */
  #emit<Name extends keyof KingTutGameEventMap>(
    name: Name,
    detail: KingTutGameEventMap[Name]["detail"],
  ): boolean {
    const cancelable = name === "kingtut-action";
    return this.dispatchEvent(
      new CustomEvent(name, { detail, cancelable, bubbles: true, composed: true }),
    );
  }
}
