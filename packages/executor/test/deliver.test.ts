import { committerRoutes, QuorateError } from "@quorate/protocol";
import { expect, test } from "vitest";
import { createDelivery } from "../src/deliver.ts";

const { submitCandidate, submitCandidates } = committerRoutes;

/** Delivers `candidates` together to a member that answers as `answer` does. */
async function deliver(candidates, answer = (_route, _input) => {}) {
  const calls = [];
  async function call(_member, route, input) {
    calls.push(input.candidates ?? input.candidate);
    return answer(route, input);
  }
  const submit = createDelivery({ call }, "0x", new AbortController().signal);
  const results = await Promise.allSettled(candidates.map(submit));
  return { calls, codes: results.map(({ reason }) => reason?.code) };
}

function refuse(code) {
  throw new QuorateError(code, "No.");
}

test("candidates that are ready together share calls, within a call's limits", async () => {
  expect((await deliver(["a"])).calls).toEqual(["a"]);
  const { calls } = await deliver(Array.from({ length: 70 }, String));
  expect(calls.map(({ length }) => length)).toEqual([64, 6]);
  const large = "x".repeat(3 * 2 ** 20);
  expect((await deliver([large, large])).calls).toHaveLength(2);
});

test("a member that runs 0.1.0 gets each in a call of its own", async () => {
  const delivered = await deliver(["a", "b"], (route) => route === submitCandidate || refuse("not_found"));
  expect(delivered).toEqual({ calls: [["a", "b"], "a", "b"], codes: [undefined, undefined] });
});

test("a candidate that is refused fails alone", async () => {
  const answer = (route, { candidate }) =>
    (route === submitCandidates || candidate === "a") && refuse("forbidden");
  expect((await deliver(["a", "b"], answer)).codes).toEqual(["forbidden", undefined]);
});

test("a member that is down is called once, and every candidate fails", async () => {
  const delivered = await deliver(["a", "b"], () => refuse("unavailable"));
  expect(delivered).toEqual({ calls: [["a", "b"]], codes: ["unavailable", "unavailable"] });
});
