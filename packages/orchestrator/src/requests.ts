// Begins turns, and sees each pending request to its end.
import { directivesIn, grantsOf, RESPONSE_PART, toolCallsOf } from "@quorate/protocol";
import { getAgent, getFollowUps, type Interaction, sendRequest, signRequest } from "@quorate/sdk";
import { reportVerdict } from "./decisions.ts";
import { giveUp } from "./give-up.ts";
import { endedAmong, type Node } from "./node.ts";
import {
  type Conversation,
  grantsIn,
  idOf,
  type Member,
  type Message,
  type Pending,
} from "./rules/conversation.ts";
import { type Answer, advance, begin, type Failure, finish, isPending } from "./rules/events.ts";
import { requestFor, sessionNameOf } from "./rules/request.ts";
import { UNBOUND } from "./rules/turns.ts";

/** Applies the timers, and signs each turn that is due. Nothing is sent until the result has been stored. */
export async function beginTurns(
  node: Node,
  before: Conversation,
  signal: AbortSignal,
): Promise<Conversation> {
  if (before.status === "closed") return before;
  const { connection, nodes, surface, settings } = node;
  const { channel } = before;
  const { topic, members: agents } = await surface.describe(channel, signal);
  const members = await Promise.all(
    agents.map(async (agent): Promise<Member> => {
      if (agent.role !== "clone") return agent;
      const human = agents.find(({ agentId }) => agentId === agent.speaksFor);
      return { ...agent, person: (human ?? (await getAgent(connection, agent.speaksFor))).name };
    }),
  );
  const scene = { members, ended: await endedAmong(node, grantsIn(before)), now: node.now(), settings };

  let { conversation, turns } = advance(before, scene);
  for (const turn of turns) {
    const sessions = await node.sessions.list({ channel, agentId: turn.member.agentId });
    const fields = requestFor(conversation, turn, { ...scene, topic, sessions });
    conversation = begin(conversation, turn, await signRequest(connection, nodes.signer, fields));
  }
  return conversation;
}

/** Throws if it is worth trying again. */
export async function seeThrough(
  node: Node,
  conversation: Conversation,
  pending: Pending,
  signal: AbortSignal,
): Promise<void> {
  const id = idOf(conversation);
  const { request } = pending;
  let interaction: Interaction;
  try {
    interaction = await sendRequest(node.connection, node.nodes, request, { signal });
  } catch (error) {
    const failure = !signal.aborted && (await giveUp(node, request, error));
    if (!failure) throw error;
    await node.store.update(id, (it) => finish(it, pending, failure));
    return;
  }

  // What a peer goes on to ask of a third agent is not the orchestrator's to read.
  const followUps = (await getFollowUps(node.connection, interaction)).filter(({ asker }) =>
    [asker, request.asker].includes(node.nodes.signer.address),
  );
  const verdict = request.proposal && (await reportVerdict(node, request, interaction, signal));
  const answer = verdict
    ? { message: verdict.message }
    : await answerOf(node, conversation, pending, interaction);
  const ending = "failure" in answer ? answer : { ...answer, followUps };
  await node.store.update(id, (it) =>
    isPending(it, pending)
      ? { ...finish(it, pending, ending), watched: [...it.watched, ...(verdict?.watched ?? [])] }
      : it,
  );
}

async function answerOf(
  node: Node,
  conversation: Conversation,
  { agentId, name, request, turn }: Pending,
  { seq, record, response, withheld }: Interaction,
): Promise<Failure | Omit<Answer, "followUps">> {
  // What a peer said goes back to the member that asked, and the thread gets what the member makes of it.
  if (request.agentId !== agentId) return {};
  if (withheld) {
    const failure = `A grant that it rested on has ended. It is interaction ${seq}, and may have led to a payment: before you ask again, see \`quorate decision list ${agentId}\`.`;
    return { failure, outcome: "happened" };
  }
  const grants = grantsOf(record);
  const message: Message = {
    kind: "agent",
    author: name,
    agentId,
    text: response,
    ...(grants.length > 0 && { grants }),
    ...(record.header.parts[RESPONSE_PART]?.unverified && { unverified: true }),
  };

  const picked = directivesIn(toolCallsOf(record)).find((it) => it.type === "bind")?.session;
  if (picked === undefined || turn?.key !== UNBOUND) return { message };
  const place = { channel: conversation.channel, agentId };
  // A title outlives any grant, so it cannot be words that may have come from a source.
  const isSafe =
    grants.length === 0 || (await node.sessions.list(place)).some(({ title }) => title === picked);
  // A new session is the conversation's own, which holds this first turn already.
  const own = { title: isSafe ? picked : `thread ${conversation.thread}`, name: sessionNameOf(conversation) };
  const { title, name: bound } = await node.sessions.bind(place, own, node.now());
  return { message, bound: { session: { title, name: bound }, isResumed: bound !== own.name } };
}
