import { createBackground, createLogger } from "@quorate/host";
import { QuorateError } from "@quorate/protocol";
import { expect, test } from "vitest";
import { createAnnounce } from "../src/member/announce.ts";

/** The calls that one peer gets when a job and a request are announced during its call for another request. */
async function callsTo(answer) {
  const [log, calls, timers] = [createLogger("silent"), [], []];
  const clock = { setTimer: (_, fire) => timers.push(fire) && (() => {}) };
  const call = async (_, { path }, input) => {
    calls.push(`${path.split("/").at(-1)} ${(input.news ?? [input]).map(({ request }) => request)}`);
    return answer(path);
  };
  const announce = createAnnounce({
    members: { others: () => ["peer"], call },
    runtime: { clock, log, background: createBackground(log) },
  });
  const tick = async () => {
    for (const fire of timers.splice(0)) fire();
    await new Promise(setImmediate);
  };
  announce({ request: "a" });
  for (const fire of timers.splice(0)) fire();
  while (calls.length === 0) await null;
  announce({ assignment: { request: "b", job: {} } });
  announce({ request: "c" });
  await new Promise(setImmediate);
  const early = [...calls];
  await tick();
  return { early, calls };
}

test("what comes up during a call to a member travels together in the next", async () => {
  expect((await callsTo(() => ({}))).early).toEqual(["request a", "news b,c"]);
});

test("a member that lacks the route for that is told one by one", async () => {
  const released = (path) =>
    path.endsWith("news") ? Promise.reject(new QuorateError("not_found", "No such route.")) : {};
  expect((await callsTo(released)).calls).toEqual(["request a", "news b,c", "job b", "request c"]);
});

test("a call that hangs holds up the next for a moment only", async () => {
  expect(await callsTo(() => new Promise(() => {}))).toEqual({
    early: ["request a"],
    calls: ["request a", "news b,c"],
  });
});
