import { KingTutGame } from "./element.js";

// A page may load the script twice, and a second definition would throw.
if (!customElements.get("king-tut-game")) customElements.define("king-tut-game", KingTutGame);
