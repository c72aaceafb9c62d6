// `kingtut-client/testing`: the sandbox, for tests that run in Node. The main entry never imports it.
/// <reference types="node" />
import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";

const ARGUMENTS = ["sandbox", "--host=127.0.0.1", "--http-port=0", "--grpc-port=0"];
const START_MS = 60_000;
const STOP_MS = 10_000;

/** States that the sandbox takes in place of a sealed token. Each is King Tut's deal 1. */
export const readyStates = {
  dealt: "sandbox:dealt",
  oneMoveFromWin: "sandbox:one-move-from-win",
  won: "sandbox:won",
  /** In its one pass through the stock. */
  stuck: "sandbox:stuck",
  /** At its limit of 10 moves. */
  outOfMoves: "sandbox:out-of-moves",
  timeUp: "sandbox:time-up",
} as const;

/** With this key, a client of the sandbox is a tenant, and may use `extend` and `asTenant`. */
export const SANDBOX_API_KEY = "kingtut-sandbox-key";

export interface Sandbox {
  /** What to give to `KingTutClient`, or to the web component as its `server`. */
  readonly url: string;
  readonly grpcAddress: string;
  /** Resolves when the process has ended. */
  stop(): Promise<void>;
}

/**
 * Runs `kingtut sandbox` on free loopback ports, until `stop()` or the end of this process.
 * `command` is the path of `kingtut`, if that is not on PATH.
 */
export async function startSandbox({ command = "kingtut" } = {}): Promise<Sandbox> {
  const server = spawn(command, ARGUMENTS, { stdio: ["ignore", "ignore", "pipe"] });
  // Node makes a child's pipes from sockets.
  const log = server.stderr as Socket;
  endWithThisProcess(server);
  try {
    const { http, grpc } = await announcement(server, log);
    // From here on, a sandbox that is never stopped does not keep the tests from ending.
    server.unref();
    log.unref();
    return { url: http, grpcAddress: grpc, stop: () => stop(server) };
  } catch (cause) {
    await stop(server);
    throw new Error(`\`${command} sandbox\` did not start. ${explained(cause)}`, { cause });
  }
}

/** Waits for the line of the log in which the server names its ports. */
function announcement(server: ChildProcess, log: Socket): Promise<{ http: string; grpc: string }> {
  return new Promise((resolve, reject) => {
    const lines: string[] = [];
    const fail = (why: string) => reject(new Error([why, ...lines].join("\n")));
    setTimeout(fail, START_MS, `It named no ports in ${START_MS / 1000} s.`).unref();
    server.on("error", reject);
    server.on("close", (code, signal) => fail(`It ended with ${signal ?? `status ${code}`}.`));
    createInterface(log).on("line", (line) => {
      if (line.includes('"message":"serving"')) resolve(JSON.parse(line));
      else lines.push(line);
    });
  });
}

function explained(cause: unknown): string {
  const { code, message } = cause as NodeJS.ErrnoException;
  if (code !== "ENOENT") return message;
  return "Install the kingtut server and put it on PATH, or give its path as `command`.";
}

/**
 * A test runner may kill this process, and then no handler of ours runs. So a shell waits on a pipe
 * from here, which closes however this process ends, and then stops the server.
 */
function endWithThisProcess(server: ChildProcess): void {
  if (server.pid === undefined) return;
  const script = `read _; kill ${server.pid}`;
  const guard = spawn(script, { shell: true, stdio: ["pipe", "ignore", "ignore"] });
  guard.unref();
  server.on("exit", () => guard.kill());
}

async function stop(server: ChildProcess): Promise<void> {
  const hasEnded = server.exitCode !== null || server.signalCode !== null;
  if (server.pid === undefined || hasEnded) return;
  const ended = new Promise((resolve) => server.on("exit", resolve));
  const lastResort = setTimeout(() => server.kill("SIGKILL"), STOP_MS);
  server.kill();
  await ended;
  clearTimeout(lastResort);
}
