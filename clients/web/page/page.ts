// Shows the page in the player's language, and lets them pick another.
import { read, write } from "../src/storage/store.js";

type PageMessages = Record<"page.title" | "page.language" | "page.modelTranslated", string>;

/** The page's own messages, for each language in the folder messages/. The build fills them in. */
declare const PAGE_MESSAGES: { en: PageMessages; [language: string]: PageMessages };

const KEY = "kingtut language";
const languages = Object.keys(PAGE_MESSAGES);
const game = document.querySelector("king-tut-game") as HTMLElement;
const heading = document.querySelector("h1") as HTMLElement;
const picker = document.querySelector("select") as HTMLSelectElement;
const translations = document.querySelector("optgroup") as HTMLOptGroupElement;

function languageOf(tag: string): string {
  return tag.toLowerCase().replace(/-.*/, "");
}

function optionFor(language: string): HTMLOptionElement {
  const ownName = new Intl.DisplayNames(language, { type: "language" }).of(language);
  return Object.assign(new Option(ownName, language), { lang: language });
}

function show(language: string): void {
  // The browser's own tag has the region, which decides how numbers and dates are written.
  const tag = navigator.languages.find((tag) => languageOf(tag) === language) ?? language;
  const messages = { ...PAGE_MESSAGES.en, ...PAGE_MESSAGES[language] };
  document.documentElement.lang = game.lang = tag;
  document.title = heading.textContent = messages["page.title"];
  picker.title = picker.ariaLabel = messages["page.language"];
  translations.label = messages["page.modelTranslated"];
  picker.value = language;
}

picker.prepend(optionFor("en"));
translations.append(...languages.filter((language) => language !== "en").map(optionFor));
picker.addEventListener("change", () => {
  write(KEY, { language: picker.value });
  show(picker.value);
});

const picked = read<{ language: string }>(KEY)?.language ?? "";
const wanted = [picked, ...navigator.languages.map(languageOf)];
show(wanted.find((language) => languages.includes(language)) ?? "en");
