import type { Game, Move, PlacedSlot } from "kingtut-client";
import { nothing } from "lit";
import type { Motion } from "../../game/play.js";
import { isSameTable } from "../../model/places.js";
import { type Text, text } from "../../model/text.js";
import type { Ui } from "../buttons.js";
import { board, type Scene } from "./board.js";
import { Drag } from "./drag.js";
import { Faces } from "./faces.js";
import { arrange, type Geometry } from "./geometry.js";
import { animate } from "./motion.js";

/** Cards narrower than this get larger lettering, and are worth turning a phone for. */
const NARROW_PX = 32;

type Slots = readonly PlacedSlot[];

/** The area that holds the cards: its size, what is dragged on it and what is yet to be animated. */
export class Table {
  /** Asks for the screen to be turned, where that would help. */
  cue: Text | undefined;
  readonly #drag = new Drag(() => this.#scene?.hand);
  #element: HTMLElement | undefined;
  #size: DOMRectReadOnly | undefined;
  #arranged: { size: DOMRectReadOnly; slots: Slots; geometry: Geometry } | undefined;
  #faces: Faces | undefined;
  #scene: Scene | undefined;
  #unanimated: Motion[] = [];

  constructor(readonly update: () => void) {}

  get isNarrow(): boolean {
    return (this.#arranged?.geometry.w ?? NARROW_PX) < NARROW_PX;
  }

  mount(element: HTMLElement): void {
    this.#element = element;
    this.#drag.listenTo(element);
    new ResizeObserver(([entry]) => {
      this.#size = entry?.contentRect;
      this.update();
    }).observe(element);
  }

  render(
    { actions, words }: Ui,
    { game, slots }: { game: Game; slots: Slots },
    marked: Move | undefined,
    cardArt: string,
  ) {
    const size = this.#size;
    if (this.#faces?.pattern !== cardArt) this.#faces = new Faces(cardArt, this.update);
    if (!size?.width) return nothing;
    // Arranging tries many card sizes, which is too slow to repeat at each move.
    if (this.#arranged?.size !== size || this.#arranged.slots !== slots) {
      this.#arranged = { size, slots, geometry: arrange(size.width, size.height, slots, game) };
      this.cue = this.isNarrow ? turningCue(this.#arranged.geometry, slots, game) : undefined;
    }
    const isWatching = actions.coach.demo || !actions.allows("move");
    const hand = isWatching ? undefined : actions.hand;
    const { geometry } = this.#arranged;
    this.#scene = { game, slots, geometry, words, faces: this.#faces, marked, hand };
    return board(this.#scene);
  }

  queue(motion: Motion): void {
    // A game that opens again, as when it is extended, must not look like a new deal.
    const drawn = this.#scene?.game;
    const isReopened = !motion.before && drawn?.id && isSameTable(drawn, motion.after);
    if (!isReopened) this.#unanimated.push(motion);
    this.update();
  }

  /** Call after drawing. */
  animate(): void {
    const [element, scene] = [this.#element, this.#scene];
    if (!element || !scene) return;
    this.#drag.check();
    const drop = this.#drag.takeDrop();
    for (const motion of this.#unanimated.splice(0))
      animate({ board: element, ...scene, drop }, motion);
  }
}

function turningCue({ w }: Geometry, slots: Slots, game: Game): Text | undefined {
  // The bars take about this much of a phone's screen.
  const turned = arrange(0.85 * innerHeight, 0.7 * innerWidth, slots, game);
  if (turned.w < 1.2 * w) return undefined;
  if (innerHeight > innerWidth) return text("table.turnSideways");
  const isHandheld = matchMedia("(pointer: coarse)").matches;
  return isHandheld ? text("table.turnUpright") : undefined;
}
