import { cloneSessionOf, noAction } from "@quorate/protocol";
import { expect, test } from "vitest";
import { whyNotAdmitted } from "../src/index.ts";

const NOW = 1_000;
const DAY = 86_400;
const block = { number: 10, hash: "block", timestamp: NOW };
const onChain = { origin: { kind: "chain", id: 7 } };
const proposal = (attempt) => ({ proposal: { key: "invoice", attempt, action: noAction } });
const turn = (key, members = [1]) => ({ asker: "orchestrator", turn: { key, members } });
const fromDirective = { kind: "directive", cause: { header: { job: { agentId: 2 }, parts: [] } } };

/** Grant 1 is to the agent, 2 to another of its owner's, and 3 to a stranger's. */
const chainWith = ({ outcome, decision, isLive = true, isAccepted = false }) => ({
  getChainRequest: async () => outcome && { outcome },
  getDecision: async () => decision,
  isPaid: async () => false,
  whyMisnamed: () => undefined,
  areLive: async () => isLive,
  getGrantStates: async (grantIds) => grantIds.map((grantId) => ({ grantId, agentId: grantId })),
  getAgent: async (agentId) => ({ owner: agentId < 3 ? "owner" : "stranger" }),
  getGrant: async () => ({ sourceId: "books", owner: "stranger" }),
  hasAccepted: async () => isAccepted,
});

function admit({ request, agent, definition, view, ...chain }) {
  const lists = { askers: ["asker"], proposers: ["asker"], orchestrators: ["orchestrator"], readers: [] };
  const seen = {
    status: "ready",
    latest: block,
    landed: block,
    agent: { agentId: 1, name: "Ada", role: "expert", owner: "owner", ...agent },
    definition: { ...lists, tools: ["decision"], ...definition },
    history: { length: 1, head: "head" },
    ...view,
  };
  const asked = { agentId: 1, asker: "asker", deadline: NOW + 60, origin: { kind: "signed" }, ...request };
  return whyNotAdmitted(chainWith(chain), seen, asked, NOW);
}

test.each([
  ["a listed asker's request", {}],
  ["a stranger's, if anyone may ask", { request: { asker: "stranger" }, definition: { askers: "anyone" } }],
  ["a reply from an agent that is not listed", { request: { asker: "stranger", origin: { kind: "reply" } } }],
  ["one that is due now", { request: { deadline: NOW } }],
  ["one that is due in a day", { request: { deadline: NOW + DAY } }],
  ["a follow-up that is due in 31 days", { request: { deadline: NOW + 31 * DAY, origin: fromDirective } }],
  ["one that expects the head", { request: { expectedHead: "head" } }],
  ["a first attempt", { request: proposal(1) }],
  ["a second after a rejection", { request: proposal(2), decision: { attempt: 1, status: "rejected" } }],
  ["an orchestrator's turn", { request: turn("expert-answer") }],
  [
    "a clone's turn in its group's session",
    { request: { ...turn("clone-answer"), session: cloneSessionOf(1, [1]) }, agent: { role: "clone" } },
  ],
  ["grants to the owner's agents", { request: { grants: [1, 2] } }],
  ["a stranger's grant that the owner has accepted", { request: { grants: [3] }, isAccepted: true }],
  [
    "one pending on chain, whatever stands against it",
    { request: { ...onChain, asker: "stranger" }, agent: { paused: true }, outcome: "pending" },
  ],
])("admits %s", async (_, situation) => {
  expect(await admit(situation)).toBeUndefined();
});

test.each([
  ["agent_unavailable", "is a human agent", { agent: { role: "human" } }],
  ["agent_unavailable", "does not serve", { view: { status: "not-served" } }],
  [
    "agent_unavailable",
    "does not serve",
    { request: onChain, view: { status: "not-served" }, outcome: "pending" },
  ],
  ["agent_unavailable", "has no definition", { view: { status: "no-definition" } }],
  ["agent_unavailable", "is paused", { agent: { paused: true } }],
  ["agent_unavailable", "person's consent", { agent: { consentLapsed: true } }],
  ["agent_unavailable", "supplied interaction 4", { view: { missing: 4 } }],
  ["expired", "deadline has passed", { request: { deadline: NOW - 1 } }],
  ["invalid_input", "too far away", { request: { deadline: NOW + DAY + 1 } }],
  ["forbidden", "not among the askers", { request: { asker: "stranger" } }],
  ["forbidden", "not among the proposers", { request: proposal(1), definition: { proposers: [] } }],
  ["forbidden", "not among the orchestrators", { request: { ...turn("expert-answer"), asker: "asker" } }],
  ["forbidden", "takes no proposals", { request: proposal(1), definition: { tools: [] } }],
  ["forbidden", "is public", { request: { grants: [1] }, definition: { public: true } }],
  ["forbidden", "not a turn that", { request: turn("clone-answer") }],
  [
    "forbidden",
    "clone's session",
    { request: { ...turn("clone-answer"), session: cloneSessionOf(1, [1, 2]) }, agent: { role: "clone" } },
  ],
  ["forbidden", "another owner's agent", { request: { grants: [3] } }],
  ["refused", "grant that has ended", { request: { grants: [1] }, isLive: false }],
  ["conflict", "expected head", { request: { expectedHead: "older" } }],
  [
    "already_decided",
    "which is executed",
    { request: proposal(2), decision: { attempt: 1, status: "executed" } },
  ],
  [
    "already_decided",
    "which is rejected",
    { request: proposal(1), decision: { attempt: 1, status: "rejected" } },
  ],
  ["invalid_input", "is number 1", { request: proposal(2) }],
  ["unavailable", "not landed yet", { request: onChain }],
  ["expired", "is expired on chain", { request: onChain, outcome: "expired" }],
  ["refused", "is answered on chain", { request: onChain, outcome: "answered" }],
])("refuses with %s: …%s…", async (code, words, situation) => {
  expect(await admit(situation)).toEqual({ code, reason: expect.stringContaining(words) });
});
