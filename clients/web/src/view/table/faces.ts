import { html, type TemplateResult } from "lit";
import { FACE_DOWN } from "../../model/places.js";
import { cardArt } from "../art.js";

const DECK = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

/** What is drawn on each card: the host's picture once it has loaded, and otherwise our own. */
export class Faces {
  readonly #loaded = new Map<string, HTMLImageElement>();

  /** Every picture is loaded at once, so that a card that is turned up does not change its look. */
  constructor(
    readonly pattern: string,
    readonly update: () => void,
  ) {
    for (const card of pattern.includes("{card}") ? [FACE_DOWN, ...DECK] : []) {
      const picture = new Image();
      picture.onload = () => {
        this.#loaded.set(card, picture);
        update();
      };
      picture.src = pattern.replaceAll("{card}", card === FACE_DOWN ? "back" : card);
    }
  }

  of(card: string): TemplateResult {
    const picture = this.#loaded.get(card);
    if (!picture) return cardArt(card);
    const forget = () => {
      this.#loaded.delete(card);
      this.update();
    };
    return html`<img class="art" src=${picture.src} alt="" draggable="false" @error=${forget}>`;
  }
}
