// The form's two lists: games to bring back, and ready challenges.
import type { Game } from "kingtut-client";
import { html, nothing, type TemplateResult } from "lit";
import type { Play } from "../../game/play.js";
import { CHALLENGES } from "../../model/challenges.js";
import { text } from "../../model/text.js";
import type { Kept } from "../../storage/shelf.js";
import { onChange } from "../../storage/store.js";
import { challengeName, dealName, hasHouseRules, variantName } from "../../words/names.js";
import type { Ui } from "../buttons.js";

const SUIT_SIGNS: Record<string, string> = { C: "♣", D: "♦", H: "♥", S: "♠" };
const CARDS_SHOWN = 7;

/** The games that can be gone on with, besides the one on the table. It follows other tabs. */
export class UnfinishedGames {
  #games: { kept: Kept; playedAt: Date | undefined }[] = [];

  constructor(play: Play, signal: AbortSignal) {
    const list = () => {
      const isOther = ({ session }: Kept) => session.game.id !== play.session?.game.id;
      const others = play.saves.unfinished().filter(isOther);
      this.#games = others.map((kept) => ({ kept, playedAt: kept.shelf.playedAt }));
      play.listener.update();
    };
    list();
    onChange(list, signal);
  }

  render(ui: Ui, choose: (kept: Kept) => void) {
    const count = this.#games.length;
    if (!count) return nothing;
    const rows = this.#games.map(({ kept, playedAt }) =>
      gameRow(ui, kept.session.game, playedAt, () => choose(kept)),
    );
    return html`<details><summary>${ui.words.of("form.bringBack", { count })}</summary>${rows}</details>`;
  }
}

function gameRow({ actions, words }: Ui, game: Game, playedAt: Date | undefined, run: () => void) {
  const variant = actions.play.variantOf(game);
  const names = [
    variantName(game.variant, variant),
    challengeName(game),
    hasHouseRules(game, variant) && text("heading.houseRules"),
  ];
  const title = names.flatMap((name) => (name ? words.say(name) : [])).join(" · ");
  const details = [
    words.of("form.progress", { deal: dealName(game), moves: game.moveCount }),
    // Secret shuffles have no names, so their free cards tell them apart.
    html`<bdi dir="ltr">${freeCards(game)}</bdi>`,
    ...(playedAt ? [words.of("form.lastPlayed", { time: playedAt })] : []),
  ];
  return row(title, details, run);
}

export function challenges({ words }: Ui, isOpen: boolean, deal: (query: string) => void) {
  const rows = CHALLENGES.map((challenge) => {
    const { id } = challenge;
    return row(words.of(`challenge.${id}.name`), [words.of(`challenge.${id}.aim`)], () =>
      deal(challenge.deal),
    );
  });
  return html`<details ?open=${isOpen}><summary>${words.of("form.challenges")}</summary>${rows}</details>`;
}

/** "9♥ 4♣ 10♠" */
function freeCards({ table }: Game): string {
  const { exposed = [], pyramid = [] } = table ?? {};
  const signs = exposed.slice(0, CARDS_SHOWN).map((slot) => {
    const [rank = "", suit = ""] = pyramid[slot] ?? "";
    return (rank === "T" ? "10" : rank) + (SUIT_SIGNS[suit] ?? "");
  });
  return signs.join(" ");
}

function row(title: string, details: (string | TemplateResult)[], run: () => void): TemplateResult {
  return html`
    <button type="button" class="row" part="button" @click=${run}>
      <strong>${title}</strong> ${details.map((detail) => html`<small>${detail}</small> `)}
    </button>`;
}
