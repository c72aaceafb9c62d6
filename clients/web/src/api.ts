// All that a host may touch. The published types and the custom-elements manifest come from here.
import type {
  EventJson,
  GameJson,
  HintResponseJson,
  MoveJson,
  NewGameRequestJson,
} from "kingtut-client";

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
