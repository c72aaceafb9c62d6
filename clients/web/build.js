// Writes the bundle, its types and manifest, and the page that the server ships.
// The same sources give the same bytes.
import { cp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";
import { manifestOf } from "./publish/manifest.js";
import { typesOf } from "./publish/types.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const out = join(here, "../../service/kingtut/web");
const notice = "Generated from clients/web by `npm run build`. Do not edit.";
const credits =
  "Includes Lit and FormatJS (BSD-3-Clause, MIT), Connect and Protobuf-ES (Apache-2.0, BSD-3-Clause).";

const cssAsText = {
  name: "css-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    });
  },
};

const languages = (await readdir(join(here, "messages")))
  .map((name) => basename(name, ".json"))
  .sort();
const pageMessages = {};
for (const language of languages) {
  const messages = Object.entries(
    JSON.parse(await readFile(join(here, `messages/${language}.json`))),
  );
  pageMessages[language] = Object.fromEntries(messages.filter(([id]) => id.startsWith("page.")));
}

const script = {
  absWorkingDir: here,
  bundle: true,
  // A classic script, so that it loads with or without type="module".
  format: "iife",
  target: "es2022",
  minify: true,
  logLevel: "warning",
};

await rm(out, { recursive: true, force: true });
await build({
  ...script,
  entryPoints: ["src/index.ts"],
  outfile: join(out, "king-tut-game.js"),
  define: { TRANSLATIONS: JSON.stringify(languages.filter((language) => language !== "en")) },
  banner: { js: `// ${notice}\n// ${credits}` },
  plugins: [cssAsText],
});
await build({
  ...script,
  entryPoints: ["page/page.ts"],
  outfile: join(out, "page.js"),
  define: { PAGE_MESSAGES: JSON.stringify(pageMessages) },
  banner: { js: `// ${notice}` },
});

const api = join(here, "src/api.ts");
const manifest = manifestOf(await readFile(api, "utf8"));
await writeFile(join(out, "custom-elements.json"), `${JSON.stringify(manifest, null, 2)}\n`);
await writeFile(join(out, "king-tut-game.d.ts"), `// ${notice}\n\n${typesOf(api)}`);

await cp(join(here, "messages"), join(out, "messages"), { recursive: true });
for (const name of ["index.html", "page.css", "icon.svg"]) {
  const comment = name.endsWith(".css") ? `/* ${notice} */` : `<!-- ${notice} -->`;
  await writeFile(join(out, name), `${await readFile(join(here, "page", name))}${comment}\n`);
}
