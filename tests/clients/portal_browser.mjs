// Signs in to the example portal and wins its games by clicks. Run by test_portal_browser.py.
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";

const { executablePath, url, games, screenshots } = JSON.parse(readFileSync(0, "utf8"));
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  await page.addInitScript(() => {
    document.addEventListener("kingtut-change", (event) => {
      window.moveCount = event.detail.game.moveCount;
    });
  });
  const movesMade = (count) => page.waitForFunction((n) => window.moveCount === n, count);

  await page.goto(url);
  await page.getByLabel("Your name").fill("Ann");
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.waitForURL("**/daily");

  const seen = {};
  for (const [mode, moves] of Object.entries(games)) {
    const called = new Set();
    page.on("request", (call) => call.method() === "POST" && called.add(new URL(call.url()).origin));
    await page.goto(`${url}/${mode}`);
    for (const [made, { remove }] of moves.entries()) {
      if (made === 5) await page.reload();
      await movesMade(made);
      if (!remove) await page.locator("button.turn").click();
      for (const place of remove ? [...remove.slots, ...(remove.waste ? ["waste"] : [])] : []) {
        await page.locator(`[data-place="${place}"]`).click();
      }
    }
    await page.waitForSelector("#leaderboard td");
    seen[mode] = {
      entry: await page.locator("#leaderboard td").allTextContents(),
      called: [...called].sort(),
    };
    await page.screenshot({ path: `${screenshots}/${mode}.png`, fullPage: true });
  }
  console.log(JSON.stringify(seen));
} finally {
  await browser.close();
}
