import { cloneSessionOf } from "@quorate/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { alice, bob, chair, tax, threadOf, twin } from "./thread.ts";

const seeded = { seed: 6, numRuns: 300 };
const everyone = [chair, tax, twin, alice, bob];
const TURNS = 8;

const words = [...everyone.map(({ name }) => name), "x-tax.team.eth", "twin.team.eth.co", ":end:", "hm"];
const text = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 4 }).map((it) => it.join(" "));
const reply = fc.record({
  pick: fc.nat(),
  text,
  fails: fc.nat(5).map((it) => it === 0),
  isResumed: fc.boolean(),
});
const event = fc.oneof(
  { weight: 2, arbitrary: fc.record({ from: fc.constantFrom(alice, bob, "Guest"), text }) },
  { weight: 5, arbitrary: reply },
  { weight: 1, arbitrary: fc.record({ seconds: fc.nat(250) }) },
);
const story = fc.record({
  members: fc.shuffledSubarray(everyone, { minLength: 2 }),
  opening: text,
  events: fc.array(fc.tuple(event, fc.boolean()), { maxLength: 40, size: "max" }),
});

/** Every agent tries to bind, whatever its role. */
function respond(thread, { pick, text, fails, isResumed }) {
  const { pending } = thread.state;
  const agent = everyone.find(({ agentId }) => agentId === pending[pick % pending.length]?.agentId);
  if (agent && fails) thread.fail(agent);
  else if (agent)
    thread.answer(agent, text, { bound: { session: { title: "t", name: "bound" }, isResumed } });
}

function play({ members, opening, events }) {
  const thread = threadOf(members, { turns: TURNS });
  thread.say(alice, opening);
  for (const [event, looks] of events) {
    if (event.from) thread.say(event.from, event.text);
    else if (event.text) respond(thread, event);
    if (looks || event.seconds) thread.step(event.seconds);
    expect(new Set(thread.state.pending.map(({ agentId }) => agentId)).size).toBe(
      thread.state.pending.length,
    );
  }
  return thread;
}

/** Checks each request to one of `agents`, and that the stories made many. */
function everyRequest(agents, check) {
  let checked = 0;
  const property = fc.property(story, (it) => {
    for (const request of play(it).sent) {
      const agent = agents.find(({ agentId }) => agentId === request.agentId);
      if (agent) check(request, agent);
      checked += agent ? 1 : 0;
    }
  });
  fc.assert(property, seeded);
  expect(checked).toBeGreaterThan(200);
}

test("no turn is ever for a human", () => {
  everyRequest(everyone, (_, { role }) => expect(role).not.toBe("human"));
});

test("an expert or a clone sees no message but those that name it, and its own", () => {
  everyRequest([tax, twin], ({ text, turn: { data } }, { name }) => {
    for (const { Content, Author } of [...data.Messages, data.InitialRequest, data.LatestRequest]) {
      if (Author.EnsDomain !== name) expect(Content.split(" ")).toContain(name);
    }
    for (const line of text.split("\n").filter((it) => it.startsWith(">")))
      expect(line.split(" ")).toContain(name);
  });
});

test("a clone never binds", () => {
  everyRequest([twin], ({ session, turn }) => {
    expect([turn.key, turn.data.Sessions]).toEqual(["clone-default", []]);
    expect(session).not.toBe("bound");
  });
});

test("a turn has a speaker only if that person wrote all that is new in it", () => {
  everyRequest(everyone, ({ text, turn }) => {
    const speaker = everyone.find(({ agentId }) => agentId === turn.speaker);
    if (speaker)
      expect([speaker.role, ...new Set(text.match(/^From .*/gm))]).toEqual([
        "human",
        `From ${speaker.name}:`,
      ]);
  });
});

test("a clone's session is the same for the same agents in any order, and for no other set", () => {
  const sessionAmong = (others) => {
    const thread = threadOf([...others, twin]);
    thread.say("Guest", twin.name);
    thread.step();
    return cloneSessionOf(twin.agentId, thread.last(twin).turn.members);
  };
  const group = fc.shuffledSubarray([chair, tax, alice, bob]);
  const property = fc.property(group, group, (a, b) => {
    expect(sessionAmong(a.toReversed())).toBe(sessionAmong(a));
    expect(sessionAmong(a) === sessionAmong(b)).toBe(new Set(a).symmetricDifference(new Set(b)).size === 0);
  });
  fc.assert(property, seeded);
});

test("once people stop writing, every conversation ends within the budget and the last timer", () => {
  const property = fc.property(story, fc.infiniteStream(reply), (it, replies) => {
    const thread = play(it);
    const before = thread.sent.length;
    for (thread.step(); thread.state.pending.length > 0; thread.step()) {
      respond(thread, replies.next().value);
      expect(thread.sent.length - before).toBeLessThanOrEqual(TURNS);
    }
    expect([thread.step(600), thread.state.status]).toEqual([[], "closed"]);
  });
  fc.assert(property, seeded);
});
