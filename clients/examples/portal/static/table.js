// Brings the game onto the page, however long the game server or the portal is away.
const RETRY_MS = 2000;

export function say(text, tone = "") {
  Object.assign(document.getElementById("message"), { textContent: text, className: tone });
}

/** The component comes from the game server. A lobby loads it too, to be ready for the start. */
function loadComponent(src) {
  const script = Object.assign(document.createElement("script"), { src });
  script.onload = () => say("");
  script.onerror = () => {
    script.remove();
    if (document.querySelector("king-tut-game")) say("The game server is away. Trying again…");
    setTimeout(loadComponent, RETRY_MS, src);
  };
  document.head.append(script);
}

/** The component would wait for a click on "Try again", while a tournament's clock runs. */
function reopenIfUnopened({ target: table, detail: { reason } }) {
  if (table.game || !["", "UNAVAILABLE", "SOLVER_BUSY"].includes(reason)) return;
  setTimeout(() => table.game || table.replaceWith(table.cloneNode(true)), RETRY_MS);
}

document.addEventListener("kingtut-error", reopenIfUnopened);
loadComponent(document.querySelector("main").dataset.script);
