import { Catalogue, isKnown, type Messages, Words } from "./words.js";

/** The languages in the folder messages/, besides English. The build fills them in. */
declare const TRANSLATIONS: string[];

const TIMEOUT_MS = 10_000;
/** A later server may name variants, rules and refusals that this script does not know. */
const SERVERS_OWN = /^(variant|rule|refusal)\./;

/** The words that the element's `lang` and `messages` ask for. */
export class Language {
  words = new Words();
  #choice: { lang: string; own: string; ready: Promise<void> } | undefined;
  readonly #loaded = new Map<string, Messages>();

  constructor(
    /** Where the folder messages/ may be, the likeliest first. */
    readonly folders: () => string[],
    readonly update: () => void,
    readonly report: (reason: string, message: string) => void,
  ) {}

  /** The words stay as they are until those that were chosen have come. */
  choose(lang: string, messages: Messages | null | undefined): Promise<void> {
    // A framework may give an equal copy of the messages each time that it draws.
    const own = JSON.stringify(messages);
    if (this.#choice?.lang !== lang || this.#choice.own !== own) {
      const choice = { lang, own, ready: Promise.resolve() };
      this.#choice = choice;
      choice.ready = this.#wordsFor(lang, messages ?? {}).then((words) => {
        if (this.#choice !== choice) return;
        this.words = words;
        this.update();
      });
    }
    return this.#choice.ready;
  }

  async #wordsFor(lang: string, own: Messages): Promise<Words> {
    const locale = this.#localeOf(lang);
    const { language = "en" } = locale ?? {};
    const translation = TRANSLATIONS.includes(language) ? await this.#load(language) : {};
    const tag = language === "en" ? undefined : locale?.toString();
    const hosts = new Catalogue(this.#known(own), tag, (problem) => this.#refuse(problem));
    hosts.check();
    const catalogues = [hosts, new Catalogue(translation, tag)];
    return new Words(catalogues.filter(({ messages }) => Object.keys(messages).length));
  }

  #localeOf(lang: string): Intl.Locale | undefined {
    try {
      return lang ? new Intl.Locale(lang) : undefined;
    } catch {
      this.#refuse(`lang must be a language tag such as "de-AT", not "${lang}".`);
      return undefined;
    }
  }

  #known(own: Messages): Messages {
    if (typeof own !== "object") {
      this.#refuse("messages must be an object that holds messages by id.");
      return {};
    }
    const unknown = Object.keys(own).filter((id) => !isKnown(id) && !SERVERS_OWN.test(id));
    if (unknown.length) this.#refuse(`messages has ids that are not known: ${unknown.join(", ")}.`);
    return own;
  }

  async #load(language: string): Promise<Messages> {
    const urlIn = (folder: string) => `${folder.replace(/\/$/, "")}/messages/${language}.json`;
    const urls = new Set(this.folders().map(urlIn));
    const failures = [];
    for (const url of urls) {
      try {
        const messages = this.#loaded.get(language) ?? (await fetchJson(url));
        this.#loaded.set(language, messages);
        return messages;
      } catch (error) {
        failures.push(`${url} (${(error as Error).message})`);
      }
    }
    this.report("", `The game is in English, since it could not load ${failures.join(" or ")}.`);
    return {};
  }

  #refuse(message: string): void {
    this.report("INVALID_REQUEST", message);
  }
}

async function fetchJson(url: string): Promise<Messages> {
  const reply = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!reply.ok) throw new Error(`HTTP ${reply.status}`);
  return { ...(await reply.json()) };
}
