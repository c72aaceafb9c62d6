// The server as the tests call it, beside the browser.
import assert from "node:assert/strict";

export const SERVER = process.env.SERVER_URL;

export async function rest(path, body, { server = SERVER, headers } = {}) {
  const reply = await fetch(`${server}/v1/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
  assert.equal(reply.status, 200, await reply.clone().text());
  return reply.json();
}

export async function everyVariant() {
  const known = ["layout", "reserve", "cells", "waste_piles"].map((rule) => ["rulesKnown", rule]);
  const reply = await fetch(`${SERVER}/v1/variants?${new URLSearchParams(known)}`);
  return (await reply.json()).variants;
}

/** The shortest win of a game, or of the deal that a request describes. */
export async function solution(of) {
  const state = of.state ?? (await rest("games", { ...of, open: true })).game.state;
  const request = { state, goal: "GOAL_FEWEST_MOVES", timeLimit: "20s" };
  const { verdict, moves } = await rest("games:solve", request);
  assert.equal(verdict, "VERDICT_WINNABLE");
  return moves;
}

export function placesOf({ remove, store }) {
  const taken = remove ?? store;
  const piles = (taken.piles ?? []).map((pile) => `pile${pile}`);
  return [...taken.slots, ...piles, ...["waste", "stock"].filter((pile) => taken[pile])];
}
