// The browser folds the sections and shows the contents. This makes links and Back land well.
const contents = document.getElementById("contents");
const links = [...document.querySelectorAll("main a")];
// From this width on, page.css keeps the contents beside the text.
const isWide = matchMedia("(min-width: 60rem)").matches;

const target = () => document.getElementById(location.hash.slice(1));

/** Opens the section that an element is in, or that it is. */
function unfold(element) {
  element.closest("details")?.setAttribute("open", "");
}

/** Shows what the address names, and lets the keyboard go on from there. */
function land() {
  const element = target();
  if (!element) return;
  unfold(element);
  element.scrollIntoView();
  (element.querySelector(":scope > summary") ?? element).focus({ preventScroll: true });
}

/**
 * Returns to the link by which the reader left this entry of the history, or else to its target.
 * The browser's own record is a distance from the top, which is wrong once a section has unfolded.
 */
function arrive() {
  const link = links[history.state?.link];
  if (!link) return land();
  for (const element of [target(), link]) if (element) unfold(element);
  link.focus({ preventScroll: true });
  scrollBy(0, link.getBoundingClientRect().top - history.state.top);
}

/** Lets the browser restore its own idea of the position first. */
const soon = (action) => requestAnimationFrame(() => setTimeout(action));

if (isWide) document.querySelectorAll("details").forEach(unfold);
if (target()) unfold(target());

addEventListener("hashchange", () => soon(arrive));
addEventListener("pageshow", ({ persisted }) => {
  // A page that was kept in memory, or that has nothing folded, is just as the reader left it.
  if (!persisted && !isWide) soon(arrive);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (contents.contains(link)) contents.hidePopover?.();
  // A link to the present address changes no hash, and its section may have been folded since.
  const staysHere = link.href === location.href;
  const isWayBack = links.includes(link) && !staysHere;
  const place = { link: links.indexOf(link), top: link.getBoundingClientRect().top };
  history.replaceState(isWayBack ? place : null, "");
  if (staysHere) soon(land);
});

// Tabbing past the last link must not leave the contents lying over what has the focus.
document.querySelector("main").addEventListener("focusin", () => contents.hidePopover?.());
