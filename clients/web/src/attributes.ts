// Reading the element's attributes.
import type { PropertyValues } from "lit";
import type { Control, KingTutGameElement } from "./api.js";
import { CONTROLS } from "./game/permissions.js";
import type { Setup } from "./game/play.js";
import { dealIn, misspellingIn } from "./model/deals.js";
import { SCRIPT_FOLDER } from "./script-folder.js";

/** React 18 writes `false` as an attribute with that text, and React 19 sets "" as a property. */
export function isOn(flag: boolean | string | null | undefined): boolean {
  return String(flag ?? false) !== "false";
}

export function setupOf(element: KingTutGameElement): Setup {
  const deal = new URLSearchParams(element.deal?.trim() ?? "");
  if (element.variant) deal.set("variant", element.variant);
  return {
    server: element.server?.trim() || SCRIPT_FOLDER,
    id: element.id,
    state: element.state?.trim(),
    deal: dealIn(deal),
    misspelling: misspellingIn(deal),
    links: isOn(element.links),
  };
}

export function controlsIn(controls: string | null | undefined): readonly Control[] {
  const names = namesIn(controls);
  return names ? CONTROLS.filter((control) => names.includes(control)) : CONTROLS;
}

/** What is wrong with those of `controls` and `card-art` that have just changed. */
export function* faultsIn(element: KingTutGameElement, changed: PropertyValues): Iterable<string> {
  const { controls, cardArt } = element;
  const unknown = namesIn(controls)?.filter((name) => !CONTROLS.includes(name as Control));
  if (changed.has("controls") && unknown?.length) {
    yield `controls has no "${unknown.join(" ")}". Its names are: ${CONTROLS.join(" ")}.`;
  }
  if (changed.has("cardArt") && cardArt && !cardArt.includes("{card}")) {
    yield `card-art needs {card} in its URL, as in "/cards/{card}.svg", but is "${cardArt}".`;
  }
}

function namesIn(list: string | null | undefined): string[] | undefined {
  return list?.toString().split(/\s+/).filter(Boolean);
}
