// How soon a move starts on screen when each call takes 200 ms. Give it the URL of a server.
import { launchChromium } from "../test/browsers.js";

const LATENCY_MS = 200;
const GAMES = 3;
const [server = "http://127.0.0.1:8080"] = process.argv.slice(2);

/** Runs in the page. From a click, it times the first frame with a card in flight, and the reply. */
function timeNextClick(game) {
  const root = game.getRootNode();
  const inFlight = () =>
    root
      .getAnimations()
      .some(
        (animation) =>
          !(animation instanceof CSSTransition) && animation.effect.target.matches(".card"),
      );
  const frame = () => new Promise(requestAnimationFrame);
  const event = (type) => new Promise((heard) => addEventListener(type, heard, { once: true }));
  window.times = event("pointerup").then(async ({ timeStamp: start }) => {
    const answered = event("kingtut-change").then(() => performance.now() - start);
    do await frame();
    while (!inFlight());
    return { shown: performance.now() - start, answered: await answered };
  });
}

/** Runs in the page. The baseline is the first frame after a click that does nothing. */
function timeIdleClick() {
  window.idle = new Promise((resolve) => {
    const time = ({ timeStamp }) =>
      requestAnimationFrame(() => resolve(performance.now() - timeStamp));
    addEventListener("pointerup", time, { once: true });
  });
}

const browser = await launchChromium();
const samples = [];
for (let number = 1; number <= GAMES; number++) {
  const page = await browser.newPage();
  await page.addInitScript(() =>
    addEventListener("kingtut-change", ({ detail }) => Object.assign(window, detail)),
  );
  await page.goto(`${server}/?number=${number}`);
  await page.locator(".turn").waitFor();
  const network = await page.context().newCDPSession(page);
  await network.send("Network.enable");
  await network.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: LATENCY_MS,
    downloadThroughput: -1,
    uploadThroughput: -1,
  });
  const game = page.locator(".game");
  for (let count = 0; count < 20; count++) {
    const { remove } = await page.evaluate(() => window.game.legalMoves[0]);
    const places = remove && [...remove.slots, ...(remove.waste ? ["waste"] : [])];
    const targets = places?.map((place) => `[data-place="${place}"]`) ?? [".turn"];
    if (targets.length > 1) await page.locator(targets[0]).click();
    await game.evaluate((game) =>
      Promise.allSettled(
        game
          .getRootNode()
          .getAnimations()
          .map(({ finished }) => finished),
      ),
    );
    await page.evaluate(timeIdleClick);
    await page.locator(".score").click();
    await game.evaluate(timeNextClick);
    await page.locator(targets.at(-1)).click();
    samples.push(
      await page.evaluate(async () => ({ idle: await window.idle, ...(await window.times) })),
    );
    if (await page.locator(".ending").count()) break;
  }
  await page.close();
}
await browser.close();

console.log(`${samples.length} moves with ${LATENCY_MS} ms of latency, in ms from the click:`);
for (const name of ["idle", "shown", "answered"]) {
  const times = samples.map((sample) => sample[name]).sort((a, b) => a - b);
  const at = (share) => times[Math.ceil(share * times.length) - 1].toFixed(0);
  console.log(`${name.padEnd(8)} median ${at(0.5)}, 95th percentile ${at(0.95)}, most ${at(1)}`);
}
