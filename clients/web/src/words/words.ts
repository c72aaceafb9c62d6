import { IntlMessageFormat } from "intl-messageformat";
import english from "../../messages/en.json";
import type { Arg, Args, Message, MessageId, Text } from "../model/text.js";

/** ICU messages by id. */
export type Messages = Readonly<Record<string, string>>;

const ENGLISH_LOCALE = "en-GB";
const RIGHT_TO_LEFT = ["Adlm", "Arab", "Hebr", "Nkoo", "Syrc", "Thaa"];

/** Messages in one language. Each is parsed when it is first said. */
export class Catalogue {
  readonly #parsed = new Map<string, IntlMessageFormat>();
  readonly #broken = new Set<string>();

  constructor(
    readonly messages: Messages,
    readonly locale = ENGLISH_LOCALE,
    readonly report: (problem: string) => void = () => {},
  ) {}

  has(id: string): boolean {
    return Object.hasOwn(this.messages, id) && !this.#broken.has(id);
  }

  /** Reports each message that is not well formed. */
  check(): void {
    for (const id of Object.keys(this.messages)) this.#trying(id, () => this.#parse(id));
  }

  /** Undefined if the message is not well formed, or asks for a value that it is not given. */
  format(id: string, values: Record<string, string | number>): string | undefined {
    return this.#trying(id, () => String(this.#parse(id).format(values)));
  }

  #parse(id: string): IntlMessageFormat {
    const parsed =
      this.#parsed.get(id) ??
      new IntlMessageFormat(this.messages[id] as string, this.locale, {}, { ignoreTag: true });
    this.#parsed.set(id, parsed);
    return parsed;
  }

  #trying<Result>(id: string, use: () => Result): Result | undefined {
    try {
      return use();
    } catch (error) {
      this.#broken.add(id);
      this.report(`The message "${id}" cannot be used: ${(error as Error).message}`);
      return undefined;
    }
  }
}

const ENGLISH = new Catalogue(english);

export function isKnown(id: string): boolean {
  return ENGLISH.has(id);
}

/** Puts texts into the player's language. */
export class Words {
  readonly lang: string;
  readonly dir: "ltr" | "rtl";

  /** A message comes from the first of `catalogues` that has it, or else it is English. */
  constructor(readonly catalogues: Catalogue[] = []) {
    const locale = catalogues[0]?.locale ?? ENGLISH_LOCALE;
    this.lang = locale === ENGLISH_LOCALE ? "en" : locale;
    const { script = "" } = new Intl.Locale(locale).maximize();
    this.dir = RIGHT_TO_LEFT.includes(script) ? "rtl" : "ltr";
  }

  of(id: MessageId, args?: Args): string {
    return this.#message({ id, args });
  }

  say(text: Text): string {
    if ("id" in text) return this.#message(text);
    const sentences = text.flatMap((part) => (part && this.say(part)) || []);
    // The Chinese and Japanese full stop has its own space.
    return sentences.join(" ").replaceAll("。 ", "。");
  }

  #message({ id, args = {}, english }: Message): string {
    const catalogues = english ? this.catalogues : [...this.catalogues, ENGLISH];
    for (const catalogue of catalogues.filter((each) => each.has(id))) {
      const values = Object.entries(args).map(([name, arg]) => [name, this.#value(arg, catalogue)]);
      const said = catalogue.format(id, Object.fromEntries(values));
      if (said !== undefined) return said;
    }
    return english ?? id;
  }

  #value(arg: Arg, catalogue: Catalogue): string | number {
    const { locale } = catalogue;
    if (typeof arg !== "object") return arg;
    if (arg instanceof Date) {
      return arg.toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
    }
    if ("id" in arg) return this.#message(arg);
    if ("items" in arg) {
      const items = arg.items.map((item) => this.#value(item, catalogue).toLocaleString(locale));
      return new Intl.ListFormat(locale, { type: arg.type }).format(items);
    }
    // English is read in many countries, so it writes a day as links do.
    if (locale === ENGLISH_LOCALE) return arg.day;
    return new Date(arg.day).toLocaleDateString(locale, { dateStyle: "medium", timeZone: "UTC" });
  }
}
