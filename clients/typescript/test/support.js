// tests/clients/test_typescript.py runs these tests in an empty folder, against the packed package.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { Assistance, KingTutClient } from "kingtut-client";

export const { SERVER_URL, TLS_SERVER_URL, API_KEY } = process.env;
export const client = new KingTutClient(SERVER_URL);
export const numbered = (value, more) => ({
  deal: { case: "number", value },
  assistance: Assistance.FULL,
  ...more,
});

/** A client whose requests are changed on their way to the server. */
export const through = (change) =>
  new KingTutClient(SERVER_URL, {
    fetch: (url, init) =>
      fetch(url, { ...init, body: change(new TextDecoder().decode(init.body)) }),
  });

/** A proxy under /prefix. `fault` may answer or drop a call in the server's place. */
export async function proxy(t, fault) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    calls.push(request.headers);
    if (fault(calls.length, response)) return;
    const headers = { "content-type": "application/json" };
    const reply = await fetch(SERVER_URL + request.url.replace(/^\/prefix/, ""), {
      method: "POST",
      headers,
      body,
    });
    response.writeHead(reply.status, headers).end(await reply.text());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/prefix/`, calls };
}

export async function sample(name) {
  return JSON.parse(await readFile(new URL(name, import.meta.url)));
}
