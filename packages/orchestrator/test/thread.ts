import { zeroAddress } from "viem";
import { TeamSettings } from "../src/rules/conversation.ts";
import { advance, begin, finish, hear } from "../src/rules/events.ts";
import { requestFor } from "../src/rules/request.ts";

const member = (agentId, label, role) => ({
  agentId,
  label,
  name: `${label}.team.eth`,
  role,
  description: "",
  owner: zeroAddress,
  account: zeroAddress,
  transfers: 0,
});

export const chair = member(1, "chair", "facilitator");
export const tax = member(2, "tax", "expert");
export const twin = { ...member(3, "twin", "clone"), person: "alice.team.eth" };
export const alice = member(4, "alice", "human");
export const bob = member(5, "bob", "human");

/** A conversation under the rules alone, with a clock that the test moves. `sent` holds each turn's request. */
export function threadOf(members, settings = {}) {
  const scene = { members, ended: new Set(), now: 0, settings: TeamSettings.parse(settings) };
  let count = 0;
  const pendingOf = ({ agentId }) => thread.state.pending.find((it) => it.agentId === agentId);
  const thread = {
    scene,
    state: undefined,
    sent: [],
    say(from, text, id = String(++count)) {
      thread.state = hear(thread.state, { channel: "C1", thread: "1", id, from, text }, scene);
    },
    /** Begins the turns that are due, and gives each as "label key". */
    step(seconds = 0) {
      scene.now += seconds * 1_000;
      const { conversation, turns } = advance(thread.state, scene);
      thread.state = conversation;
      for (const turn of turns) {
        const request = {
          ...requestFor(thread.state, turn, { ...scene, topic: "", sessions: [] }),
          nonce: ++count,
        };
        thread.sent.push(request);
        thread.state = begin(thread.state, turn, request);
      }
      return turns.map(({ member, key }) => `${member.label} ${key.replace(`${member.role}-`, "")}`);
    },
    answer(agent, text, { grants, ...rest } = {}) {
      const message = { kind: "agent", author: agent.name, agentId: agent.agentId, text, grants };
      thread.state = finish(thread.state, pendingOf(agent), { message, followUps: [], ...rest });
    },
    fail(agent, outcome = "did-not") {
      thread.state = finish(thread.state, pendingOf(agent), { failure: "It is paused.", outcome });
    },
    last: (agent) => thread.sent.findLast(({ agentId }) => agentId === agent.agentId),
    shown: (agent) => thread.last(agent).turn.data.Messages.map(({ Content }) => Content),
    notices: () => thread.state.messages.filter(({ kind }) => kind === "notice").map(({ text }) => text),
  };
  return thread;
}
