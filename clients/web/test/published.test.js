// The types and the manifest, as a host downloads them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFile, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import Ajv from "ajv";
import { button, cardAt, placesOf, SERVER, siteWith, solution, visit } from "./harness.js";

const TSC = fileURLToPath(new URL("../../../node_modules/.bin/tsc", import.meta.url));
const SCHEMA = new URL(import.meta.resolve("custom-elements-manifest/schema.json"));

const download = async (name) => (await fetch(`${SERVER}/${name}`)).text();
const manifest = JSON.parse(await download("custom-elements.json"));
const [declared] = manifest.modules[0].declarations;
const namesOf = (items) => items.map(({ name }) => name).sort();
const distinct = (names) => [...new Set(names)].sort();

test("a host's program is checked against the types alone", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "kingtut-host-"));
  t.after(() => rm(folder, { recursive: true }));
  const types = await download("king-tut-game.d.ts");
  await writeFile(join(folder, "king-tut-game.d.ts"), types);
  await copyFile(new URL("host-program.ts", import.meta.url), join(folder, "host.ts"));
  const options = ["--strict", "--noEmit", "--module", "preserve", "--lib", "es2022,dom"];
  const tsc = spawnSync(TSC, [...options, "host.ts"], { cwd: folder, encoding: "utf8" });
  assert.equal(tsc.status, 0, tsc.stdout + tsc.stderr);
  assert.match(types, /\* How the game stands\.\s+\*\/\s+status\?: StatusJson;/);
});

test("the manifest is valid, and describes each entry", async () => {
  const ajv = new Ajv({ allowUnionTypes: true });
  assert.ok(ajv.validate(JSON.parse(await readFile(SCHEMA)), manifest), ajv.errorsText());
  for (const kind of ["attributes", "members", "events", "slots", "cssParts", "cssProperties"]) {
    for (const { name, description } of declared[kind]) assert.ok(description, name);
  }
  const { parameters, return: returned } = declared.members.find(({ name }) => name === "play");
  assert.deepEqual(parameters, [{ name: "move", type: { text: "MoveJson" } }]);
  assert.equal(returned.type.text, "Promise<GameJson>");
});

test("the manifest has the element's attributes, members and CSS variables", async (t) => {
  const page = await visit(await siteWith(t, 'deal="number=1"'));
  const real = await page.locator(declared.tagName).evaluate((element) => {
    const own = Object.getPrototypeOf(element);
    const members = Object.entries(Object.getOwnPropertyDescriptors(own))
      .filter(([name]) => !(name in Object.getPrototypeOf(own)))
      .map(([name, { get, set }]) => `${name} ${get ? "field" : "method"} ${!!get && !set}`);
    const rules = element.shadowRoot.adoptedStyleSheets.flatMap(({ cssRules }) => [...cssRules]);
    const variables = rules.flatMap(({ cssText }) => cssText.match(/--kingtut-[\w-]+/g) ?? []);
    return { attributes: element.constructor.observedAttributes, members, variables };
  });
  const members = declared.members.map((it) => `${it.name} ${it.kind} ${!!it.readonly}`);
  assert.deepEqual(real.attributes.sort(), namesOf(declared.attributes));
  assert.deepEqual(real.members.sort(), members.sort());
  assert.deepEqual(distinct(real.variables), namesOf(declared.cssProperties));
});

test("the manifest has the parts, slots and events that a game shows", async (t) => {
  const page = await visit(await siteWith(t, 'deal="number=28"'));
  const element = page.locator(declared.tagName);
  await element.evaluate((element) => {
    window.fired = [];
    element.dispatchEvent = (event) => {
      window.fired.push(event.type);
      return HTMLElement.prototype.dispatchEvent.call(element, event);
    };
  });
  const parts = [];
  const slots = [];
  const lookOnceDrawn = async (part) => {
    await page.locator(`[part~=${part}]`).first().waitFor();
    parts.push(
      ...(await page.locator("[part]").evaluateAll((all) => all.flatMap((it) => [...it.part]))),
    );
    slots.push(...(await page.locator("slot").evaluateAll((all) => all.map((it) => it.name))));
  };
  const play = (moves) =>
    element.evaluate((game, moves) => Promise.all(moves.map((move) => game.play(move))), moves);

  const moves = await solution({ number: "28" });
  const firstPair = moves.findIndex((move) => move.remove && placesOf(move).length === 2);
  await play(moves.slice(0, firstPair));
  await cardAt(page, placesOf(moves[firstPair])[0]).click();
  await lookOnceDrawn("chosen");
  await play(moves.slice(firstPair, -1));
  await button(page, "Hint").click();
  await lookOnceDrawn("hinted");
  await play(moves.slice(-1));
  await lookOnceDrawn("ending");
  await element.evaluate((game) => game.newGame({ houseRules: { cells: 1 } }));
  await lookOnceDrawn("cell");
  await page.keyboard.press("n");
  await lookOnceDrawn("dialog");
  await element.evaluate((game) => game.setAttribute("controls", "misspelt"));

  assert.deepEqual(distinct(parts), namesOf(declared.cssParts));
  assert.deepEqual(distinct(slots), namesOf(declared.slots));
  assert.deepEqual(distinct(await page.evaluate(() => window.fired)), namesOf(declared.events));
});
