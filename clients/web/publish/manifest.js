// The element's custom-elements manifest, which editors and framework wrappers read.
import { create, ts } from "@custom-elements-manifest/analyzer";

/** `api` is the text of src/api.ts. The analyzer reads only classes, so it is shown one. */
export function manifestOf(api) {
  const source = `
    ${api.replace("export interface KingTutGameElement", "declare class KingTutGameElement")}
    customElements.define("king-tut-game", KingTutGameElement);`;
  const { Latest } = ts.ScriptTarget;
  const module = ts.createSourceFile("king-tut-game.js", source, Latest, true, ts.ScriptKind.TS);
  const { modules } = create({ modules: [module] });
  return { schemaVersion: "2.1.0", modules };
}
