// Runs the bundle of grpc_web.ts on a page of each origin. Run by test_grpc_web.py.
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";

const { executablePath, origins, url, apiKey } = JSON.parse(readFileSync(0, "utf8"));
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage();
  const seen = [];
  for (const origin of origins) {
    await page.goto(origin);
    await page.addScriptTag({ path: "bundle.js" });
    seen.push(await page.evaluate((given) => window.clients.play(...given), [url, apiKey]));
  }
  console.log(JSON.stringify(seen));
} finally {
  await browser.close();
}
