// Only a classic script has a `currentScript`, and only a module may mention `import.meta`. This
// bundle is loaded as both, so a module finds its own address in a stack trace.
const address =
  (document.currentScript as HTMLScriptElement | null)?.src ||
  new Error().stack?.match(/https?:\/\/[^\s()]*king-tut-game[^\s()]*/)?.[0];

/** Where this script came from, which is the default server. */
export const SCRIPT_FOLDER = new URL(".", address ?? document.baseURI).href;
