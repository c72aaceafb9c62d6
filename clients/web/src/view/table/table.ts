import type { Game, Move, PlacedSlot } from "kingtut-client";
import { nothing } from "lit";
import type { Hand } from "../../game/hand.js";
import type { Change } from "../../game/play.js";
import { board } from "./board.js";
import { Drag } from "./drag.js";
import { arrange, type Geometry } from "./geometry.js";
import { animate } from "./motion.js";

/** Cards narrower than this get larger lettering, and are worth turning a phone for. */
const NARROW_PX = 32;

/** The area that holds the cards: its size, what is dragged on it and what is yet to be animated. */
export class Table {
  /** Asks for the screen to be turned, where that would help. */
  cue = "";
  readonly #drag: Drag;
  #element: HTMLElement | undefined;
  #size: DOMRectReadOnly | undefined;
  #scene: { size: DOMRectReadOnly; slots: readonly PlacedSlot[]; geometry: Geometry } | undefined;
  #unanimated: Change[] = [];

  constructor(
    hand: () => Hand,
    readonly update: () => void,
  ) {
    this.#drag = new Drag(hand);
  }

  get isNarrow(): boolean {
    return (this.#scene?.geometry.w ?? NARROW_PX) < NARROW_PX;
  }

  mount(element: HTMLElement): void {
    this.#element = element;
    this.#drag.listenTo(element);
    new ResizeObserver(([entry]) => {
      this.#size = entry?.contentRect;
      this.update();
    }).observe(element);
  }

  /** `hand` is missing while the player only watches. */
  render(game: Game, slots: readonly PlacedSlot[], marked: Move | undefined, hand?: Hand) {
    const size = this.#size;
    if (!size?.width) return nothing;
    // Arranging tries many card sizes, which is too slow to repeat at each move.
    if (this.#scene?.size !== size || this.#scene.slots !== slots) {
      this.#scene = { size, slots, geometry: arrange(size.width, size.height, slots, game) };
      this.cue = this.isNarrow ? turningCue(this.#scene.geometry, slots, game) : "";
    }
    return board({ game, slots, geometry: this.#scene.geometry, marked, hand });
  }

  queue(change: Change): void {
    this.#unanimated.push(change);
    this.update();
  }

  /** Call after drawing. */
  animate(): void {
    const [element, scene] = [this.#element, this.#scene];
    if (!element || !scene) return;
    const drop = this.#drag.takeDrop();
    for (const change of this.#unanimated.splice(0))
      animate({ board: element, ...scene, drop }, change);
  }
}

function turningCue({ w }: Geometry, slots: readonly PlacedSlot[], game: Game): string {
  // The bars take about this much of a phone's screen.
  const turned = arrange(0.85 * innerHeight, 0.7 * innerWidth, slots, game);
  if (turned.w < 1.2 * w) return "";
  if (innerHeight > innerWidth) return "Turn your screen sideways for larger cards.";
  const isHandheld = matchMedia("(pointer: coarse)").matches;
  return isHandheld ? "Turn your screen upright for larger cards." : "";
}
