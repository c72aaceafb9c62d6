// Generated from clients/web by `npm run build`. Do not edit.

/** What a player can do besides moving cards. */
export type ActionName =
  "new" | "undo" | "redo" | "restart" | "hint" | "review" | "solution" | "share";

/** A name in the `controls` attribute. */
export type Control = ActionName | "help";

/** Why the game changed. `tab` is another tab or device, and `clock` is the time running out. */
export type Cause = "open" | "move" | "undo" | "redo" | "restart" | "tab" | "clock";

export interface ChangeDetail {
  game: GameJson;
  cause: Cause;
  /** The move that was made, undone or redone. */
  move?: MoveJson;
  /** What the move or the deal caused. Empty for the other causes. */
  events: EventJson[];
}

export interface WonDetail {
  game: GameJson;
}

export interface ActionDetail {
  action: ActionName;
}

/** The detail of `kingtut-error`. A method rejects with an `Error` that has the same fields. */
export interface Failure {
  /** Such as "NOT_A_PAIR" or "NO_UNDO"; "" if a call got no answer. */
  reason: string;
  /** The cause, in English and for developers. */
  message: string;
}

export interface KingTutGameEventMap {
  "kingtut-change": CustomEvent<ChangeDetail>;
  "kingtut-won": CustomEvent<WonDetail>;
  "kingtut-action": CustomEvent<ActionDetail>;
  "kingtut-error": CustomEvent<Failure>;
}

/**
 * King Tut solitaire and its Pyramid relatives, played against a kingtut server.
 *
 * The methods run in the order called, once the game has opened. None fires `kingtut-action`.
 *
 * @tagname king-tut-game
 *
 * @attr {string} lang - The player's language, such as "de-AT". Default: English.
 *
 * @fires {CustomEvent<ChangeDetail>} kingtut-change - The game has opened or changed.
 * @fires {CustomEvent<WonDetail>} kingtut-won - Follows a `kingtut-change` whose game is won.
 * @fires {CustomEvent<ActionDetail>} kingtut-action - The player is about to act. It can be cancelled.
 * @fires {CustomEvent<Failure>} kingtut-error - A call failed, or an attribute or property is wrong.
 *
 * @slot toolbar - The host's own buttons, after the component's.
 * @slot ending - The host's own contents for the panel of a game that is won, lost or stuck.
 *
 * @csspart table - The whole playing surface, behind the cards and the notice.
 * @csspart card - Each card.
 * @csspart covered - A card that lies under another.
 * @csspart chosen - The card that the player has picked up.
 * @csspart hinted - A card or an empty cell that a hint points at.
 * @csspart back - A card that lies face down.
 * @csspart space - The outline of an empty pile, or of a cell.
 * @csspart cell - The outline of a cell, which is a button while the cell is empty.
 * @csspart caption - The words under a pile.
 * @csspart bar - Both bars.
 * @csspart heading - The bar with the game's name and score.
 * @csspart tools - The bar with the buttons.
 * @csspart title - The title of the game, of its result and of a dialog.
 * @csspart notice - The line under the table.
 * @csspart button - Each button that is not a card.
 * @csspart tool - A button in the bar of tools.
 * @csspart main - The button that the player most likely wants.
 * @csspart draw - The button that draws from the stock, or turns the waste over.
 * @csspart disabled - A tool or the draw button, while it can do nothing.
 * @csspart ending - The panel of a game that is won, lost or stuck.
 * @csspart dialog - The dialog for help and for a new game.
 *
 * @cssprop [--kingtut-table=#12263f] - The table, bars and dialogs.
 * @cssprop [--kingtut-text=#f4ead2] - Text.
 * @cssprop [--kingtut-accent=#e3b95a] - Titles, main buttons and the chosen card.
 * @cssprop [--kingtut-hint=#4fe0cb] - Hinted cards.
 * @cssprop [--kingtut-card=#fffaf0] - Card faces.
 * @cssprop [--kingtut-card-back=#1d4687] - Card backs.
 * @cssprop [--kingtut-red=#b3261e] - Hearts and diamonds.
 * @cssprop [--kingtut-black=#1b2230] - Clubs and spades.
 * @cssprop [--kingtut-font=system-ui, sans-serif] - The typeface.
 */
export interface KingTutGameElement extends HTMLElement {
  /**
   * The server's base URL. Default: where the script came from.
   * @attr server
   */
  server?: string | null;
  /**
   * A sealed state to play. While it is empty, the component waits; without it, the component deals.
   * @attr state
   */
  state?: string | null;
  /**
   * The variant of the first deal. Default: "king-tut".
   * @attr variant
   */
  variant?: string | null;
  /**
   * The first deal and its house rules, written like a link: "daily&passes=2". Default: "winnable".
   * @attr deal
   */
  deal?: string | null;
  /**
   * Forbids undo, redo, restart, review and solution.
   * @attr no-undo
   */
  noUndo?: boolean;
  /**
   * Reads a deal from the page's address, keeps the address up to date, and offers Share.
   * @attr links
   */
  links?: boolean;
  /**
   * The controls that the player is offered, separated by spaces. Absent: all. Empty: none.
   * @attr controls
   */
  controls?: string | null;
  /**
   * The URL of the cards' pictures, in which `{card}` stands for a card such as `9H`, or for `back`.
   * @attr card-art
   */
  cardArt?: string | null;
  /** The host's own wording or language: ICU messages by id. */
  messages?: Readonly<Record<string, string>> | null;

  /** The game as REST writes it; undefined until it has opened. */
  readonly game: GameJson | undefined;
  /** The moves from where the game was opened to `game`, ready for ApplyMoves. */
  readonly moves: MoveJson[];

  /** Deals a game; without a request, as `variant` and `deal` say. An unfinished one is put aside. */
  newGame(request?: NewGameRequestJson): Promise<GameJson>;
  /** Makes a move, such as one of `game.legalMoves`. */
  play(move: MoveJson): Promise<GameJson>;
  /** Takes back the last move. */
  undo(): Promise<GameJson>;
  /** Makes the move that was last undone. */
  redo(): Promise<GameJson>;
  /** Undoes every move. */
  restart(): Promise<GameJson>;
  /** Shows the player a move. The reply has none if the game cannot be won. */
  hint(): Promise<HintResponseJson>;
  /** Whether an action is allowed now, whatever `controls` says. Ask after each `kingtut-change`. */
  can(action: ActionName): boolean;
}

declare global {
  interface HTMLElementTagNameMap {
    "king-tut-game": KingTutGameElement;
  }
  // The events bubble, so any element, the document and the window hear them.
  interface GlobalEventHandlersEventMap extends KingTutGameEventMap {}
}

/**
 * A game at one moment: the state to send back, and all that a frontend needs to draw it.
 */
export type GameJson = {
    /**
     * A random id that a sealed game keeps for life; "" for an open game.
     */
    id?: string;
    /**
     * What to send with the next call.
     */
    state?: GameStateJson;
    /**
     * The variant's id.
     */
    variant?: string;
    /**
     * The rules in force, house rules included.
     */
    rules?: RulesJson;
    /**
     * What the player sees.
     */
    table?: TableJson;
    /**
     * How the game stands.
     */
    status?: StatusJson;
    /**
     * Every legal move: the removals, the stores, then the draw or the redeal. Each can be sent as it
     * is.
     */
    legalMoves?: MoveJson[];
    /**
     * By default five points a removal, and a bonus for each cleared row. Under a `scoring` with
     * costs it may be negative.
     */
    score?: number;
    /**
     * Moves made so far. Draws and redeals count; automatic kings do not.
     */
    moveCount?: number;
    /**
     * How much help the solver may give.
     */
    assistance?: AssistanceJson;
    /**
     * The player that the game was dealt to, if one was named.
     */
    playerId?: string;
    /**
     * How the game was dealt.
     */
    deal?: DealJson;
    /**
     * Proof of the win: an Ed25519 JWT that verifies against /.well-known/jwks.json. Only a won,
     * sealed game that was not dealt from `deck` has one.
     */
    receipt?: string;
    /**
     * How far the challenge has come; not set without one.
     */
    progress?: ProgressJson;
    /**
     * Why the game is lost; not set unless it is.
     */
    loss?: LossJson;
    /**
     * The game's times; not set unless it was dealt with `time_allowed`.
     */
    clock?: ClockJson;
    /**
     * True once ExtendGame has raised a limit of this game, or of the game that it is a copy of;
     * otherwise not set.
     */
    extended?: boolean;
};

/**
 * One action by the player.
 */
export type MoveJson = {
    /**
     * Turn cards from the stock onto the waste.
     */
    draw?: DrawJson;
    /**
     * Turn the waste over to make a new stock.
     */
    redeal?: RedealJson;
    /**
     * Take a pair, or a king.
     */
    remove?: RemoveJson;
    /**
     * Put one playable card that is not in a cell into the lowest empty cell.
     */
    store?: RemoveJson;
};

/**
 * One thing that happened, in the order that a frontend would animate it.
 */
export type EventJson = {
    /**
     * The move of the request that caused it; not set at the deal.
     */
    moveIndex?: number;
    /**
     * Cards went onto the waste.
     */
    drawn?: DrawnJson;
    /**
     * The waste became the stock.
     */
    redealt?: RedealtJson;
    /**
     * Cards left the table.
     */
    removed?: RemovedJson;
    /**
     * A card turned face up.
     */
    revealed?: RevealedJson;
    /**
     * A row of the pyramid became empty.
     */
    rowCleared?: RowClearedJson;
    /**
     * The game was won.
     */
    won?: WonJson;
    /**
     * A card went into a cell.
     */
    stored?: StoredJson;
    /**
     * The points that this event earns, less any costs of its move; not set if that comes to 0. A
     * game's events add up to its score less the scoring's `start`.
     */
    points?: number;
};

/**
 * What to deal.
 */
export type NewGameRequestJson = {
    /**
     * A variant's id; case, spaces and underscores are forgiven. Default: "king-tut".
     */
    variant?: string;
    /**
     * Values that override the variant's.
     */
    houseRules?: RulesJson;
    /**
     * A deal number in decimal, 1 to 10^20 - 1: the cards of PySolFC's game of that number. JSON
     * may also give it as an integer below 2^53.
     */
    number?: string;
    /**
     * The whole deck as text, in dealing order: the pyramid from the apex, any reserve, then the
     * stock. Cards are separated by white space, commas, semicolons or nothing.
     */
    deck?: string;
    /**
     * The daily deal.
     */
    daily?: DailyJson;
    /**
     * A sealed state of the caller's tenant in which no move has been made. The new game has its
     * cards, variant, rules, assistance and deal, with a new id and a clock that starts now. Only
     * `player_id`, `time_allowed` and `assistance` go with it. The assistance may not be higher than
     * the original's, and a lower one needs the tenant's key and KINGTUT_ALLOW_AS_TENANT.
     */
    sameDealAs?: GameStateJson;
    /**
     * A name of 1 to 128 bytes, such as "level-17". It gives a winnable deal that is the same for
     * one tenant, seed and set of rules for ever, and that no one can work out without the daily
     * secret. Other rules, a move limit included, give other cards.
     */
    seed?: string;
    /**
     * Return a readable position in place of a sealed state.
     */
    open?: boolean;
    /**
     * Deal only a shuffle that the solver proves winnable. Excludes `number` and `deck`.
     */
    winnable?: boolean;
    /**
     * Deal a winnable shuffle of this grade. Excludes `number`, `deck`, `daily` and `seed`.
     */
    difficulty?: DifficultyJson;
    /**
     * How much help the solver may give. Default: ASSISTANCE_HINTS. Open games always have
     * ASSISTANCE_FULL.
     */
    assistance?: AssistanceJson;
    /**
     * The player, in up to 128 bytes. A sealed game carries it into the receipt.
     */
    playerId?: string;
    /**
     * The time in which the game must be won, from 1 s to 366 days. Excludes `open`. Default: no
     * limit, or for a copy the original's.
     */
    timeAllowed?: DurationJson;
    /**
     * Deal only a shuffle that is won by following, from the deal, the hints that see what the player
     * sees. It implies `winnable`, and excludes `number`, `deck`, `daily`, `seed` and `same_deal_as`.
     */
    fair?: boolean;
};

/**
 * A hint.
 */
export type HintResponseJson = {
    /**
     * The move to make; not set when the game cannot be won.
     */
    move?: MoveJson;
    /**
     * Why.
     */
    reason?: HintReasonJson;
};

/**
 * All that the server needs to go on with a game. Send back the `state` of the latest reply; to
 * undo, send an older one.
 */
export type GameStateJson = {
    /**
     * An encrypted, authenticated, URL-safe token. Its holder can neither read unseen cards from
     * it nor change it.
     */
    sealed?: string;
    /**
     * An open state, for tests, editors and analysis. It never becomes sealed or earns a receipt.
     */
    position?: PositionJson;
};

/**
 * The values that shape a game. As house rules, each field that is set overrides the variant's,
 * 0 and false included. A variant's or a game's `rules` has every field set, but for those from
 * `layout` on, which are there only when they are used.
 */
export type RulesJson = {
    /**
     * Rows in the pyramid, 1 to 9; with a `layout`, its count of rows. As a house rule it replaces a
     * variant's layout by a plain pyramid, and beside `layout` it must agree with it.
     */
    rows?: number;
    /**
     * Decks of 52 cards, 1 or 2.
     */
    decks?: number;
    /**
     * Cards that a draw turns, 1 to 5.
     */
    drawCount?: number;
    /**
     * Passes through the stock, up to 100; 0 for no limit.
     */
    passes?: number;
    /**
     * Which cards go together.
     */
    pairing?: PairingJson;
    /**
     * The stock's top card is face up and playable.
     */
    stockPlayable?: boolean;
    /**
     * A pyramid card is hidden until it is exposed. Excludes `cover_pairs`.
     */
    faceDown?: boolean;
    /**
     * What must be cleared to win.
     */
    win?: WinJson;
    /**
     * Playable kings leave by themselves. They score, and are not counted as moves.
     */
    autoKings?: boolean;
    /**
     * A pyramid card may pair with the one exposed card that still covers it.
     */
    coverPairs?: boolean;
    /**
     * A picture of where the cards lie, in place of a plain pyramid, such as ".a/a.a". Lines are
     * joined by "/" or line ends. A character is half a card wide: a letter is a card, and "." or a
     * space is a gap. A card is covered by those of the next line that are at most one character
     * away. Slots are dealt "a" first in reading order, then "b", and so on. Up to 64 cards, 16 lines
     * and 32 characters a line.
     */
    layout?: string;
    /**
     * Targets that win the game early, and a limit on moves.
     */
    challenge?: ChallengeJson;
    /**
     * Cards dealt face up after the pyramid, 0 to 7, each in a slot of its own. A gap stays empty.
     */
    reserve?: number;
    /**
     * Slots that start empty and hold one stored card each, 0 to 2. They come after the reserve's.
     * A game has up to 64 slots in all.
     */
    cells?: number;
    /**
     * Waste piles, 1 to 3. Above 1 it must equal `draw_count`, and `passes` must be 1 to 10.
     */
    wastePiles?: number;
    /**
     * Replaces the whole of the default, which is `removal` 5 and `rows` 500, 250, 150, 100, 75, 50
     * and 25.
     */
    scoring?: ScoringJson;
};

/**
 * What the player sees.
 */
export type TableJson = {
    /**
     * The card in each slot, those of a reserve and cells too: "" if the slot is empty, "??" if the
     * card is face down.
     */
    pyramid?: string[];
    /**
     * The slots whose card nothing covers, ascending.
     */
    exposed?: number[];
    /**
     * Cards in the stock.
     */
    stockCount?: number;
    /**
     * The stock's top card where it is playable; otherwise "".
     */
    stockTop?: string;
    /**
     * The waste, top card last. It is empty in a game with `piles`.
     */
    waste?: string[];
    /**
     * The pass through the stock, from 1.
     */
    passNumber?: number;
    /**
     * Cards removed so far.
     */
    discardCount?: number;
    /**
     * With `waste_piles` above 1, each of them.
     */
    piles?: PileJson[];
};

/**
 * How a game stands.
 */
export type StatusJson = "STATUS_UNSPECIFIED" | "STATUS_PLAYING" | "STATUS_WON" | "STATUS_STUCK" | "STATUS_LOST";

/**
 * How much help the solver may give. It is fixed at the deal and stated in the receipt.
 */
export type AssistanceJson = "ASSISTANCE_UNSPECIFIED" | "ASSISTANCE_NONE" | "ASSISTANCE_HINTS" | "ASSISTANCE_FULL";

/**
 * How a game was dealt.
 */
export type DealJson = {
    /**
     * Where the cards came from.
     */
    kind?: DealKindJson;
    /**
     * The deal number, in decimal, of a numbered deal; otherwise "".
     */
    number?: string;
    /**
     * The date, as YYYY-MM-DD, of a daily deal; otherwise "".
     */
    date?: string;
    /**
     * The grade of a winnable deal that was asked for by difficulty.
     */
    difficulty?: DifficultyJson;
    /**
     * The id of the game that was first dealt these cards; not set unless this is a `same_deal_as`
     * copy.
     */
    copyOf?: string;
    /**
     * True for a winnable deal that was asked for as `fair`, and for its copies; otherwise not set.
     */
    fair?: boolean;
    /**
     * The seed of a seeded deal; otherwise not set.
     */
    seed?: string;
};

/**
 * How far a challenge has come. A part that the challenge does not use is not set.
 */
export type ProgressJson = {
    /**
     * Cards of the challenge's `rank` that have left the table.
     */
    cards?: TargetJson;
    /**
     * The score, without the points for a win.
     */
    score?: TargetJson;
    /**
     * Moves that may still be made.
     */
    movesLeft?: number;
};

/**
 * Why a game is lost.
 */
export type LossJson = "LOSS_UNSPECIFIED" | "LOSS_OUT_OF_MOVES" | "LOSS_TARGET_MISSED" | "LOSS_TIME_UP";

/**
 * The time that a timed game allows. The times are those of the replica that answered.
 */
export type ClockJson = {
    /**
     * When the game was dealt.
     */
    dealtAt?: TimestampJson;
    /**
     * When an unwon game is lost.
     */
    expiresAt?: TimestampJson;
    /**
     * The time left, never negative. In a won game, what was left at the win.
     */
    remaining?: DurationJson;
    /**
     * When the game was won; not set before that.
     */
    wonAt?: TimestampJson;
};

/**
 * Turns `draw_count` cards, or all that remain, one by one from the stock onto the waste. With
 * several piles, the first goes on pile 0, the next on pile 1, and so on.
 */
export type DrawJson = {};

/**
 * Makes the waste the stock, and starts the next pass. It needs an empty stock and draws nothing.
 * Several piles are gathered from the last to the first, each from its bottom card up.
 */
export type RedealJson = {};

/**
 * The playable cards that a move takes, named by their places.
 */
export type RemoveJson = {
    /**
     * Slots, in any order.
     */
    slots?: number[];
    /**
     * The waste's top card, in a game with one waste.
     */
    waste?: boolean;
    /**
     * The stock's top card, where it is playable.
     */
    stock?: boolean;
    /**
     * The top cards of these piles, numbered from 0, in a game with several.
     */
    piles?: number[];
};

/**
 * Cards went from the stock onto the waste.
 */
export type DrawnJson = {
    /**
     * The cards in the order drawn; the last is the waste's new top. With several piles, each is the
     * new top of the pile whose number is its index.
     */
    cards?: string[];
};

/**
 * The waste became the stock.
 */
export type RedealtJson = {};

/**
 * Cards left the table.
 */
export type RemovedJson = {
    /**
     * The cards: those of `slots` in order, then the waste's or those of `piles`, then the stock's.
     */
    cards?: string[];
    /**
     * The slots that were emptied, ascending.
     */
    slots?: number[];
    /**
     * The waste's top card went.
     */
    waste?: boolean;
    /**
     * The stock's top card went.
     */
    stock?: boolean;
    /**
     * A king left by the `auto_kings` rule.
     */
    automatic?: boolean;
    /**
     * The piles whose top card went, ascending.
     */
    piles?: number[];
};

/**
 * A face-down pyramid card, or a playable stock's new top card, turned face up.
 */
export type RevealedJson = {
    /**
     * The card.
     */
    card?: string;
    /**
     * Its slot; not set for the stock's top.
     */
    slot?: number;
};

/**
 * A row of the pyramid became empty.
 */
export type RowClearedJson = {
    /**
     * The row, from 0 at the apex.
     */
    row?: number;
};

/**
 * The game was won.
 */
export type WonJson = {};

/**
 * A card went into a cell.
 */
export type StoredJson = {
    /**
     * The card.
     */
    card?: string;
    /**
     * Where it came from: the move's `store`.
     */
    source?: RemoveJson;
    /**
     * The slot of the cell that now holds it.
     */
    slot?: number;
};

/**
 * Chooses a daily deal. It is winnable, and the same for everyone of a tenant on one date under
 * the same rules. While its date is current anywhere on Earth, it is refused with `open` or
 * ASSISTANCE_FULL.
 */
export type DailyJson = {
    /**
     * YYYY-MM-DD. Default: today in UTC.
     */
    date?: string;
};

/**
 * A grade for winnable deals, by how often a fixed, simple player wins them.
 */
export type DifficultyJson = "DIFFICULTY_UNSPECIFIED" | "DIFFICULTY_EASY" | "DIFFICULTY_MEDIUM" | "DIFFICULTY_HARD";

export type DurationJson = string;

/**
 * Why a hint is what it is.
 */
export type HintReasonJson = "HINT_REASON_UNSPECIFIED" | "HINT_REASON_KEEPS_WIN" | "HINT_REASON_EXPLORES_STOCK" | "HINT_REASON_BEST_GUESS" | "HINT_REASON_UNWINNABLE";

/**
 * A readable position. Cards that are absent count as removed, and must divide into removals.
 *
 * For Hint and RateMoves, a card of the stock or of a covered slot may be "??", for unknown. Every
 * named card then counts as seen. A playable stock's top card must be known.
 */
export type PositionJson = {
    /**
     * The variant's id. Default: "king-tut".
     */
    variant?: string;
    /**
     * Values that override the variant's.
     */
    houseRules?: RulesJson;
    /**
     * The card in each slot, those of a reserve and cells too; "" for an empty slot.
     */
    pyramid?: string[];
    /**
     * The stock, next card first.
     */
    stock?: string[];
    /**
     * The waste, top card last. It is empty in a game with `piles`.
     */
    waste?: string[];
    /**
     * The pass through the stock. Default: 1.
     */
    passNumber?: number;
    /**
     * Moves made so far.
     */
    moveCount?: number;
    /**
     * With `waste_piles` above 1, each of them. Default: all are empty.
     */
    piles?: PileJson[];
    /**
     * Every card that has left the table, in any order. With "??", the cards that appear nowhere must
     * number as many as the "??". Without, it may be left out. Replies never have it.
     */
    removed?: string[];
};

/**
 * Which cards go together.
 */
export type PairingJson = "PAIRING_UNSPECIFIED" | "PAIRING_SUM_13" | "PAIRING_NEIGHBORS";

/**
 * What must be cleared to win.
 */
export type WinJson = "WIN_UNSPECIFIED" | "WIN_PYRAMID" | "WIN_ALL_CARDS";

/**
 * What a game asks of the player. Each field is 0 when unused, and at least one is used. With a
 * target, the game is won as soon as every target is met, and only then.
 */
export type ChallengeJson = {
    /**
     * With `count`, a target: cards of this rank, 1 (ace) to 13 (king), must leave the table.
     */
    rank?: number;
    /**
     * How many cards of `rank` must leave, 1 to 4 a deck.
     */
    count?: number;
    /**
     * A target: at least this score, without the scoring's `win` and `stock_card`.
     */
    score?: number;
    /**
     * The win must come within this many moves, up to 2,000.
     */
    moveLimit?: number;
};

/**
 * How a game is scored. Points are 0 to 10,000 and costs 0 to 1,000; a field that is left out is 0.
 * A list has up to 16 values, its last repeats, and an empty one gives nothing.
 */
export type ScoringJson = {
    /**
     * Points at the deal.
     */
    start?: number;
    /**
     * Points for each removal.
     */
    removal?: number;
    /**
     * Points for each card that has left the table.
     */
    card?: number;
    /**
     * Points for each empty slot of the pyramid.
     */
    layoutCard?: number;
    /**
     * Points for each cleared row, from the top.
     */
    rows?: number[];
    /**
     * Points off for each move.
     */
    moveCost?: number;
    /**
     * Points off for each redeal, on top of `move_cost`.
     */
    redealCost?: number;
    /**
     * Points for a win, by the pass that it comes in.
     */
    win?: number[];
    /**
     * Points for each card in the stock at a win.
     */
    stockCard?: number;
};

/**
 * One of several waste piles.
 */
export type PileJson = {
    /**
     * Its cards, top card last.
     */
    cards?: string[];
};

/**
 * Where a game's cards came from.
 */
export type DealKindJson = "DEAL_KIND_UNSPECIFIED" | "DEAL_KIND_RANDOM" | "DEAL_KIND_NUMBERED" | "DEAL_KIND_DECK" | "DEAL_KIND_DAILY" | "DEAL_KIND_WINNABLE" | "DEAL_KIND_POSITION" | "DEAL_KIND_SEEDED";

/**
 * One target of a challenge.
 */
export type TargetJson = {
    /**
     * What the player has so far. It may pass `needed`.
     */
    reached?: number;
    /**
     * What the challenge asks for.
     */
    needed?: number;
    /**
     * Whether `reached` is enough.
     */
    met?: boolean;
};

export type TimestampJson = string;
