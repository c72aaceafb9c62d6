// Cards and icons are paths, so that they are sharp at any size and need no font or file.
import { html, type SVGTemplateResult, svg, type TemplateResult } from "lit";
import { FACE_DOWN } from "../model/places.js";

// Suits and emblems are drawn in a square of 100.
const SUITS: Record<string, string> = {
  C: "M50 4a21 21 0 0 0-17 33.5A21.5 21.5 0 1 0 45 68c-1 12-5 21-12 29h34c-7-8-11-17-12-29a21.5 21.5 0 1 0 12-30.5A21 21 0 0 0 50 4z",
  D: "M50 1Q67 28 89 50 67 72 50 99 33 72 11 50 33 28 50 1z",
  H: "M50 94C24 69 4 53 4 31 4 17 15 7 28 7c10 0 18 6 22 15 4-9 12-15 22-15 13 0 24 10 24 24 0 22-20 38-46 63z",
  S: "M50 2C30 26 6 40 6 60c0 12 9 20 20 20 8 0 15-4 19-10-1 11-5 19-12 27h34c-7-8-11-16-12-27 4 6 11 10 19 10 11 0 20-8 20-20C94 40 70 26 50 2z",
};

const ANKH = svg`
  <path class="gold" fill-rule="evenodd" d="M50 2c-13 0-21 9-21 20 0 9 5 17 11 24l-24-3v19l28-4-5 40h22l-5-40 28 4V43l-24 3c6-7 11-15 11-24C71 11 63 2 50 2zm0 11c6 0 10 4 10 10s-5 14-10 19c-5-5-10-13-10-19s4-10 10-10z"/>
  <path class="line" d="M24 47v11m52-11v11M43 88h14M44 80h12"/>`;

const LOTUS = svg`
  <path class="gold" d="M50 78C28 68 16 44 20 16c20 10 30 30 30 62 0-32 10-52 30-62 4 28-8 52-30 62z"/>
  <path d="M50 80C24 80 6 64 1 38c24 2 42 18 49 42 7-24 25-40 49-42-5 26-23 42-49 42z"/>
  <path class="edged" d="M50 80C32 58 32 28 50 3c18 25 18 55 0 77z"/>
  <path class="gold" d="M30 76h40c-2 9-8 13-15 14v8H45v-8c-7-1-13-5-15-14z"/>`;

const PHARAOH = svg`
  <path class="gold" d="M50 4C34 4 25 11 20 25L5 67l21 8v23h17V78h14v20h17V75l21-8-15-42C75 11 66 4 50 4z"/>
  <path class="line" d="m20 29 13 4m-17 7 17 4m-21 7 22 4M9 62l27 4m-8 13h13m-13 9h13m39-59-13 4m17 7-17 4m21 7-22 4m25 7-27 4m8 13H59m13 9H59M31 13l7 12m31-12-7 12M42 7l3 17m13-17-3 17"/>
  <path d="M46 72h8l2 19H44z"/>
  <path class="skin" d="M33 28h34v23c0 13-8 23-17 23s-17-10-17-23z"/>
  <path d="M35 44q6-6 12 0-6 4-12 0zm18 0q6-6 12 0-6 4-12 0zm-9 18q6-2 12 0-6 5-12 0zM32 26h36v5H32z"/>`;

const COURTS: Record<string, SVGTemplateResult> = { J: ANKH, Q: LOTUS, K: PHARAOH };

const BACK = html`
  <svg class="art back" viewBox="0 0 100 140" aria-hidden="true">
    <rect x="7" y="7" width="86" height="126" rx="4" />
    <circle class="solid" cx="50" cy="40" r="10" />
    <path d="M50 21v4m19 15h-4m-30 0h-4m5.5-13.5 3 3m24-3-3 3" />
    <path class="solid" d="M50 57 19 100h62z" />
    <path class="shade" d="m50 57 9 43h22z" />
    <path d="m20 112 6-4 6 4 6-4 6 4 6-4 6 4 6-4 6 4 6-4 6 4m-60 9 6-4 6 4 6-4 6 4 6-4 6 4 6-4 6 4 6-4 6 4" />
  </svg>`;

export function cardArt(card: string): TemplateResult {
  if (card === FACE_DOWN) return BACK;
  const [rank = "", suit = ""] = card;
  const court = COURTS[rank];
  const pip = svg`<path d=${SUITS[suit] ?? ""} />`;
  return html`
    <svg class="art ${"DH".includes(suit) ? "red" : "black"}" viewBox="0 0 100 140" aria-hidden="true">
      ${
        rank === "T"
          ? svg`<text x="4" y="42" textLength="41" lengthAdjust="spacingAndGlyphs">10</text>`
          : svg`<text x="24" y="42" text-anchor="middle">${rank}</text>`
      }
      <g transform="translate(59 9) scale(.34)">${pip}</g>
      <g class="figure" transform=${court ? "translate(13 57) scale(.74)" : "translate(20 65) scale(.6)"}>${court ?? pip}</g>
    </svg>`;
}

// Icons are strokes in a square of 24.
const ICONS = {
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  redo: "m15 4 5 5-5 5m5-5H10a5.5 5.5 0 0 0 0 11h4",
  restart: "M6 5v14M19 5 9 12l10 7z",
  hint: "M2 10q10-9 20 0-10 8-20 0zm12.5-.2a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0zM9 14v7m4-7q3 8 8 5",
  review: "M17 10a7 7 0 1 1-14 0 7 7 0 0 1 14 0zm-2 5 6 6",
  solution: "M12 3 2 20h20zm0 0 3 17",
  new: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zm5 5.5v7M8.5 12h7",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  help: "M8 8.5a4 4 0 1 1 6 3.5c-1.3.8-2 1.5-2 3m0 4.5v.1",
  draw: "M4 12h15m-6-6 6 6-6 6",
  redeal: "M4 4v6h6M4.5 10a8 8 0 1 1 .5 5.5",
  store: "M12 3v11m-5-5 5 5 5-5M4 15v5h16v-5",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14m8-14v14",
  step: "M5 5v14l10-7zm14 0v14",
  close: "m6 6 12 12M18 6 6 18",
};

export type Icon = keyof typeof ICONS;

export function icon(name: Icon): TemplateResult {
  return html`<svg class="icon" data-icon=${name} viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;
}
