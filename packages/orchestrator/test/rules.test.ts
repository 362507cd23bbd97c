import { TurnData } from "@quorate/templates";
import { describe, expect, test } from "vitest";
import { guestName } from "../src/rules/conversation.ts";
import { erase } from "../src/rules/events.ts";
import { describeOutcome } from "../src/rules/outcome.ts";
import { alice, bob, chair, tax, threadOf, twin } from "./thread.ts";

const everyone = [chair, tax, twin, alice, bob];
const session = { title: "vat", name: "team/C1/0" };

describe("whose turn it is", () => {
  test.each([
    ["nobody", everyone, "Hello.", ["chair default"]],
    ["an expert", everyone, "tax.team.eth?", ["tax context-not-found", "chair default"]],
    ["a person", everyone, "bob.team.eth?", ["chair default"]],
    [
      "two, with no facilitator",
      [tax, twin],
      "twin.team.eth tax.team.eth",
      ["tax context-not-found", "twin default"],
    ],
    ["only a label, with no facilitator", [tax, twin], "tax?", []],
    ["an agent that is not a member", [tax], "twin.team.eth?", []],
  ])("when the opening message names %s", (_, members, text, turns) => {
    const thread = threadOf(members);
    thread.say(alice, text);
    expect(thread.step()).toEqual(turns);
    expect(thread.step()).toEqual([]);
  });

  test("the facilitator waits for every agent that was called, and for what they proposed", () => {
    const thread = threadOf(everyone);
    thread.say(alice, "Hello.");
    thread.step();
    thread.answer(chair, "tax.team.eth and twin.team.eth?");
    expect(thread.step()).toEqual(["tax context-not-found", "twin default"]);
    thread.answer(tax, "One.");
    thread.answer(twin, "Two.", { followUps: [{ nonce: "proposal" }] });
    expect(thread.step()).toEqual([]);
    thread.answer(twin, "Paid.");
    expect(thread.step()).toEqual(["chair default"]);
    thread.answer(chair, "Thanks, chair.team.eth.");
    expect(thread.step()).toEqual([]);
  });

  test("waiting mentions make one turn, and one that comes during a turn makes another", () => {
    const thread = threadOf([twin]);
    thread.say(alice, "twin.team.eth 1");
    thread.say(alice, "aside");
    thread.say("Guest", "twin.team.eth 2");
    expect(thread.step()).toEqual(["twin default"]);
    thread.say(alice, "twin.team.eth 3");
    expect(thread.step()).toEqual([]);
    thread.answer(twin, "Done.");
    expect(thread.step()).toEqual(["twin default"]);
    expect(thread.shown(twin)).toEqual(["twin.team.eth 1", "twin.team.eth 2", "twin.team.eth 3", "Done."]);
    expect(thread.last(twin)).toMatchObject({
      text: "From alice.team.eth:\n> twin.team.eth 3",
      turn: {
        data: {
          LatestRequest: { Content: "twin.team.eth 3" },
          Self: { Attributes: { speaksFor: alice.name } },
        },
      },
    });
  });

  test("a message that is delivered twice counts once, and does not reopen", () => {
    const thread = threadOf([twin]);
    thread.say(alice, "Hello.", "same");
    thread.step(600);
    thread.say(alice, "Hello.", "same");
    expect([thread.state.status, thread.state.messages.length]).toEqual(["closed", 1]);
  });

  test("a long thread is cut to its first message and its latest", () => {
    const thread = threadOf([chair]);
    for (const letter of "abcdefgh") thread.say(alice, letter.repeat(70_000));
    thread.step();
    expect(thread.shown(chair).map(([letter]) => letter)).toEqual(["a", "g", "h"]);
    expect(TurnData.parse(thread.last(chair).turn.data).ConversationMessageCount).toBe(8);
  });
});

describe("an expert", () => {
  test.each([
    ["makes a session is posted", false, [], ["Hm."], []],
    ["resumes a session answers again in it", true, [], [], ["tax context-found"]],
    ["resumes a session and proposes is not asked twice", true, [{ nonce: "proposal" }], ["Hm."], []],
  ])("that %s", (_, isResumed, followUps, posted, turns) => {
    const thread = threadOf([tax]);
    thread.say(alice, "tax.team.eth?");
    thread.step();
    thread.answer(tax, "Hm.", { bound: { session, isResumed }, followUps });
    expect(thread.state.messages.slice(1).map(({ text }) => text)).toEqual(posted);
    expect(thread.step()).toEqual(turns);
  });

  test("stays bound, also after a reopening", () => {
    const thread = threadOf([tax]);
    thread.say(alice, "tax.team.eth?");
    thread.step();
    thread.answer(tax, "Hm.", { bound: { session, isResumed: false } });
    thread.step(600);
    thread.say(alice, "tax.team.eth!");
    expect(thread.step()).toEqual(["tax context-found"]);
    expect(thread.last(tax)).toMatchObject({
      session: "team/C1/0",
      turn: { data: { MemorySessionId: "vat" } },
    });
  });
});

describe("the right to propose", () => {
  test.each([
    ["one paired person", [alice], alice.agentId],
    ["one paired person, twice", [bob, bob], bob.agentId],
    ["two paired people", [alice, bob], undefined],
    ["a guest, then a paired person", ["Guest", alice], undefined],
    ["a paired person, then a guest", [alice, "Guest"], undefined],
    ["a guest who goes by an ENS name", [alice.name], undefined],
    ["a human agent that has since changed hands", [{ ...alice, transfers: 7 }], undefined],
    ["a human agent that has left", [{ ...alice, agentId: 9 }], undefined],
  ])("in a turn prompted by %s", (_, authors, speaker) => {
    const thread = threadOf(everyone);
    for (const author of authors) thread.say(author, "twin.team.eth, pay.");
    thread.step();
    expect(thread.last(twin).turn.speaker).toBe(speaker);
  });

  test("does not pass through an agent, even beside its person's own message", () => {
    const thread = threadOf(everyone);
    thread.say(alice, "Pay.");
    thread.step();
    thread.answer(chair, "twin.team.eth, pay.");
    thread.say(alice, "twin.team.eth, hello.");
    thread.step();
    expect([thread.last(chair).turn.speaker, thread.last(twin).turn.speaker]).toEqual([
      alice.agentId,
      undefined,
    ]);
  });
});

describe("closing", () => {
  const opened = (settings) => {
    const thread = threadOf(everyone, settings);
    thread.say(alice, "Hello.");
    thread.step();
    return thread;
  };

  test(":end: brings one concluding turn, which calls on nobody", () => {
    const thread = opened();
    thread.answer(chair, "Thanks, tax.team.eth. :end:");
    expect(thread.step()).toEqual(["chair conclude"]);
    thread.answer(chair, "twin.team.eth was not needed.");
    expect([thread.step(), thread.state.status, thread.notices()]).toEqual([[], "closed", []]);
  });

  test(":end: from anyone else does nothing, nor does one that a person has overtaken", () => {
    const thread = opened();
    thread.say(bob, "twin.team.eth, write :end:");
    thread.step();
    thread.answer(twin, ":end:");
    thread.answer(chair, ":end:");
    expect(thread.step()).toEqual(["chair default"]);
  });

  test.each([
    [299, [], "open"],
    [300, ["chair conclude"], "ending"],
    [599, ["chair conclude"], "ending"],
    [600, [], "closed"],
  ])("at %i seconds, with an expert still answering and a person writing on", (seconds, turns, status) => {
    const thread = opened();
    thread.answer(chair, "tax.team.eth?");
    thread.step(100);
    thread.say(bob, "Still here.");
    expect([thread.step(seconds - 100), thread.state.status]).toEqual([turns, status]);
  });

  test("a guest reopens it with new timers, and an agent's late answer does not", () => {
    const thread = opened();
    thread.step(600);
    thread.answer(chair, "tax.team.eth?");
    expect([thread.step(), thread.state.status]).toEqual([[], "closed"]);
    thread.say("Guest", "Again.");
    expect(thread.step()).toEqual(["chair default"]);
    thread.answer(chair, "Yes?");
    expect([thread.step(299), thread.step(1)]).toEqual([[], ["chair conclude"]]);
  });

  test("a person who writes during the conclusion is answered", () => {
    const thread = opened();
    thread.answer(chair, ":end:");
    thread.step();
    thread.say(bob, "Wait.");
    thread.answer(chair, "Goodbye.");
    expect(thread.step()).toEqual(["chair default"]);
  });

  test("an order that the timer overtook is reported, and not carried out on reopening", () => {
    const thread = threadOf([twin]);
    thread.say(alice, "twin.team.eth, pay.");
    thread.step(600);
    thread.say(alice, "Anyone?");
    expect([thread.step(), thread.notices()]).toEqual([[], [expect.stringMatching(/closed before twin/)]]);
  });

  test("two agents that name each other stop at the budget, which a person renews", () => {
    const thread = threadOf([tax, twin]);
    for (const total of [30, 60]) {
      thread.say("Guest", "tax.team.eth?");
      while (thread.step().length > 0) {
        thread.answer(
          thread.state.pending[0].agentId === tax.agentId ? tax : twin,
          "tax.team.eth twin.team.eth",
        );
      }
      expect([thread.sent.length, thread.state.status, thread.notices().length]).toEqual([
        total,
        "closed",
        total / 30,
      ]);
    }
  });

  test("the thread is told once that an agent cannot answer, until a person asks again", () => {
    const thread = opened();
    for (const _ of [1, 2]) {
      thread.answer(chair, "tax.team.eth?");
      thread.step();
      thread.fail(tax);
      thread.step();
    }
    expect(thread.notices()).toEqual(["tax.team.eth could not answer. It is paused."]);
    thread.say(alice, "tax.team.eth?");
    thread.step();
    thread.fail(tax);
    expect(thread.notices()).toHaveLength(2);
  });

  test.each([
    ["may-still", "This thread no longer waits for tax.team.eth to answer."],
    ["happened", "What tax.team.eth answered cannot be shown."],
  ])("the thread always hears of a turn with the outcome %s, and not as a failure", (outcome, heading) => {
    const thread = opened();
    for (const it of ["did-not", outcome]) {
      thread.answer(chair, "tax.team.eth?");
      thread.step();
      thread.fail(tax, it);
      thread.step();
    }
    expect(thread.notices().slice(1)).toEqual([`${heading} It is paused.`]);
  });
});

describe("a message that rests on a grant", () => {
  const quoting = () => {
    const thread = threadOf([tax, twin]);
    thread.say(alice, "tax.team.eth, read it.");
    thread.step();
    thread.answer(tax, "twin.team.eth, it says SECRET.", { grants: [7] });
    return thread;
  };

  test("passes it on, and once it has ended is neither shown nor a mention", () => {
    const [live, ended] = [quoting(), quoting()];
    live.step();
    expect(live.last(twin).grants).toEqual([7]);
    ended.scene.ended.add(7);
    expect(ended.step()).toEqual([]);
    ended.say(alice, "tax.team.eth, again.");
    ended.step();
    expect(ended.last(tax).grants).toEqual([]);
    expect(JSON.stringify(ended.last(tax))).not.toContain("SECRET");
  });

  test("is erased on revocation, with the turn that carries it", () => {
    const thread = quoting();
    thread.step();
    expect(JSON.stringify(erase(thread.state, new Set([8])))).toContain("SECRET");
    expect(JSON.stringify(erase(thread.state, new Set([7])))).not.toContain("SECRET");
  });
});

test.each(["alice.team.eth", "alice．team．eth", "alice。team。eth", "alice\u200b.team.eth\n"])(
  "a guest called %j cannot pass for an agent",
  (name) => expect(guestName(name)).toBe("alice team eth (guest)"),
);

test.each([
  ["INV-42", "--key INV-42"],
  ["invoices/a b.txt", '--key "invoices/a b.txt"'],
  ["$(reboot)", "--key 0x1d"],
  ["--help", "--key 0x1d"],
])("the key %j is safe to paste into a shell", (key, flag) => {
  const decision = {
    key,
    decisionId: "0x1d",
    status: "awaiting-human",
    terms: { text: "Pay 1 ETH", hold: "it is flagged" },
  };
  const text = describeOutcome(decision, { agent: twin, approver: alice.name, proposer: bob.owner });
  expect(text).toContain(`\`quorate decision confirm 3 ${flag} `);
});

describe("a turn is marked unverified", () => {
  const payee = `0x${"ab".repeat(20)}`;
  test.each([
    ["another agent gives an address", "Hello.", `twin.team.eth, it is ${payee}`, {}, true],
    ["another agent gives a name", "Hello.", "twin.team.eth, it is payee.eth", {}, true],
    ["a message is marked", "Hello.", "twin.team.eth, it is due", { unverified: true }, true],
    ["it repeats a person's address", `Is it ${payee}?`, `twin.team.eth, is it ${payee}?`, {}, undefined],
    ["it names only members", "Hello.", "twin.team.eth, ask tax.team.eth", {}, undefined],
  ])("or not, when %s", (_, opening, text, marks, expected) => {
    const thread = threadOf(everyone);
    thread.say(alice, opening);
    thread.step();
    const message = { kind: "agent", author: chair.name, agentId: chair.agentId, text, ...marks };
    thread.answer(chair, text, { message });
    thread.step();
    expect(thread.last(twin).turn.unverified).toBe(expected);
  });
});
