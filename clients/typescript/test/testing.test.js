// `kingtut-client/testing`.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { KingTutClient, Status } from "kingtut-client";
import { readyStates, startSandbox } from "kingtut-client/testing";

const answers = (url) =>
  fetch(`${url}/healthz`).then(
    () => true,
    () => false,
  );

/** A program that starts a sandbox and never stops it. It runs until its input ends. */
async function carelessProgram() {
  const source = `
    import { startSandbox } from "kingtut-client/testing";
    console.log((await startSandbox()).url);
    process.stdin.resume();
  `;
  const program = spawn(process.execPath, ["--input-type=module", "-e", source]);
  const [url] = await once(createInterface(program.stdout), "line");
  return { program, url };
}

test("the sandbox has each ready state, and is gone once it is stopped", async () => {
  const sandbox = await startSandbox();
  const client = new KingTutClient(sandbox.url);
  const statuses = [];
  for (const state of Object.values(readyStates)) {
    statuses.push(Status[(await client.resume(state)).game.status]);
  }
  assert.deepEqual(statuses, ["PLAYING", "PLAYING", "WON", "STUCK", "LOST", "LOST"]);
  await sandbox.stop();
  assert.equal(await answers(sandbox.url), false);
  await assert.doesNotReject(sandbox.stop());
});

test("a sandbox ends with its program, however that ends", { timeout: 120_000 }, async () => {
  for (const end of [(program) => program.stdin.end(), (program) => program.kill("SIGKILL")]) {
    const { program, url } = await carelessProgram();
    assert.equal(await answers(url), true);
    end(program);
    await once(program, "exit");
    while (await answers(url)) await sleep(50);
  }
});

test("a command that is missing, or that fails, says why", async () => {
  await assert.rejects(startSandbox({ command: "./no-kingtut" }), /Install the kingtut server/);
  // Node fails, since there is no script named "sandbox".
  await assert.rejects(startSandbox({ command: process.execPath }), /status 1.*Cannot find/s);
});
