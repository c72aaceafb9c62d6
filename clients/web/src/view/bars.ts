// The bars around the table: the heading and the tools.
import type { Session } from "kingtut-client";
import { html, nothing, type TemplateResult } from "lit";
import type { Demo } from "../game/demo.js";
import { text } from "../model/text.js";
import { clockText, goalsOf } from "../words/goals.js";
import { challengeName, dealName, hasHouseRules, variantName } from "../words/names.js";
import { iconButton, pressing, tool, type Ui } from "./buttons.js";

const TOOLS = ["undo", "redo", "restart", "hint", "review", "solution", "new"] as const;

export function heading(ui: Ui, shown: Session | undefined): TemplateResult {
  const { words } = ui;
  const game = shown?.game;
  const variant = ui.actions.play.variantOf(game);
  const challenge = game && challengeName(game);
  const details = [
    game ? dealName(game) : text("table.label"),
    ...(game && hasHouseRules(game, variant) ? [text("heading.houseRules")] : []),
    ...(game?.extended ? [text("heading.extended")] : []),
  ].map((detail) => words.say(detail));
  const figure = (figure = 0) => words.of("heading.figure", { figure });
  return html`
    <div class="heading" part="bar heading">
      <div class="title">
        <h2 part="title">${words.say(variantName(game?.variant ?? "king-tut", variant))}</h2>
        <p>${challenge ? html`<b>${words.say(challenge)}</b>` : nothing}<span>${challenge ? " · " : ""}${details.join(" · ")}</span></p>
      </div>
      ${shown ? goals(ui, shown) : nothing}
      <dl ?hidden=${!game}>
        <div><dt>${words.of("heading.score")}</dt><dd class="score">${figure(game?.score)}</dd></div>
        <div><dt>${words.of("heading.moves")}</dt><dd class="moves">${figure(game?.moveCount)}</dd></div>
      </dl>
      ${iconButton("share", words.of("action.share"), pressing(ui, "share"))}
      ${iconButton("help", words.of("action.help"), pressing(ui, "help"))}
    </div>`;
}

function goals({ words }: Ui, { game, timeLeftMs }: Session) {
  const items = goalsOf(game).map(
    ({ text, met }) =>
      html`<li class=${met ? "met" : ""}>${words.say(text)}${met ? " ✓" : ""}</li>`,
  );
  if (timeLeftMs !== undefined) {
    const time = words.of("goal.time", { time: clockText(timeLeftMs) });
    items.push(html`<li><span role="timer">${time}</span></li>`);
  }
  if (!items.length) return nothing;
  return html`<ul class="goals" aria-label=${words.of("goal.label")}>${items}</ul>`;
}

/** `isSlotted` says whether the host has buttons of its own in the bar. */
export function toolbar(ui: Ui, isSlotted: boolean): TemplateResult {
  const { demo } = ui.actions.coach;
  const tools = demo ? demoTools(ui, demo) : gameTools(ui);
  const isEmpty = !isSlotted && !demo && !TOOLS.some((name) => ui.actions.offers(name));
  return html`
    <div class="tools" part="bar tools" role="group" ?hidden=${isEmpty}
      aria-label=${ui.words.of(demo ? "solution.tools" : "action.tools")}>
      ${tools}
      <slot name="toolbar"></slot>
    </div>`;
}

function gameTools(ui: Ui): TemplateResult {
  const { actions, words } = ui;
  const tools = TOOLS.map((name) => {
    const labels = [words.of(`action.${name}`), words.of(`action.${name}.short`)];
    return tool(name, labels, pressing(ui, name), actions.allows(name));
  });
  return html`${tools}`;
}

function demoTools({ actions, words }: Ui, demo: Demo): TemplateResult {
  const more = demo.next !== undefined;
  const toggles = demo.running ? "pause" : "play";
  const toggle = () => (demo.running ? demo.pause() : demo.run());
  const step = () => {
    demo.pause();
    demo.step();
  };
  const labels = (name: "step" | "leave") => [
    words.of(`solution.${name}`),
    words.of(`solution.${name}.short`),
  ];
  return html`
    ${tool(toggles, [words.of(`solution.${toggles}`)], toggle, more)}
    ${tool("step", labels("step"), step, more)}
    ${tool("close", labels("leave"), () => actions.coach.leaveDemo(), true)}`;
}
