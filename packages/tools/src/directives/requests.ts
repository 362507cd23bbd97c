// The directives that make a new request: `propose` to the agent itself, and `ask` to another.
import {
  type Action,
  citationsOf,
  decisionIdOf,
  FOLLOW_UP_SECONDS,
  hashDecisionKey,
  hopsOf,
  includes,
  isQuorateError,
  MAX_HOPS,
  messageNameOf,
  type Proposal,
  type RequestDirective,
  requestIdOf,
  schema,
} from "@quorate/protocol";
import { getAgent } from "@quorate/sdk";
import { getDecisionState, quote } from "@quorate/sdk/internal";
import type { Address } from "viem";
import { z } from "zod";
import { Mistake, optional } from "../chain-query/query.ts";
import { unverifiedIn } from "../mcp/unverified.ts";
import type { ToolContext } from "../tool.ts";
import { actionOf, intentFields } from "./action.ts";
import { directiveTool, requireFirst } from "./directive.ts";

export const keyFields = {
  cites: optional(z.string().max(200), "the source_id of the message, read in this turn, that asks for this"),
  reference: optional(z.string().max(200), "an invoice number or the like, exactly as the asker wrote it"),
};
type Key = { cites?: string | undefined; reference?: string | undefined };

/** What the lobe did not make up: a message's ID, else the asker's reference, else the ID of the request. */
function keyOf({ connection, request, calls }: ToolContext, { cites, reference }: Key): string {
  // A whole source is no key: it would give each of its messages a second one.
  const read = [...new Set(citationsOf(calls).map((citation) => citation.source_id))].filter(messageNameOf);
  if (cites !== undefined && !read.includes(cites)) {
    throw new Mistake("invalid_input", "`cites` is not a message that was read in this turn. Read it first.");
  }
  if (cites === undefined && read.length > 1) {
    throw new Mistake("invalid_input", "Several messages were read. Say in `cites` which one this is for.");
  }
  const cited = cites ?? read[0];
  if (cited !== undefined && cited.length <= 200) return cited;
  if (cited !== undefined) throw new Mistake("invalid_input", "The message's ID is too long to be a key.");
  if (!reference?.trim()) return requestIdOf(connection.deployment, request);

  const whole = new RegExp(
    `(?<![\\p{L}\\p{N}_-])${RegExp.escape(reference.trim())}(?![\\p{L}\\p{N}_-])`,
    "iu",
  );
  const written = whole.exec(request.text)?.[0];
  if (written !== undefined) return written;
  throw new Mistake(
    "invalid_input",
    "The asker did not write that `reference`. Copy theirs, or leave it out.",
  );
}

function proposalOf(context: ToolContext, key: Key, action: Action): Proposal {
  if (context.split) {
    throw new Mistake(
      "no_majority",
      "The executors did not agree on a proposal. Ask for the exact details instead.",
    );
  }
  requireFirst(context, "propose", (earlier) => earlier.type === "request" && earlier.proposal !== undefined);
  // A reply is written by another agent's nodes, which this one's committee does not check.
  const isUnverified = context.request.origin.kind === "reply" || unverifiedIn(context).length > 0;
  const flag = isUnverified && ({ unverified: true } as const);
  return { key: keyOf(context, key), attempt: 1, action, toleranceBps: 0, ...flag };
}

function nextHop({ request }: ToolContext): Pick<RequestDirective, "type" | "session" | "deadline" | "hops"> {
  const hops = hopsOf(request) + 1;
  if (hops > MAX_HOPS) {
    throw new Mistake(
      "hop_limit",
      `Agents have made ${MAX_HOPS} requests in a row. Answer with what you have.`,
    );
  }
  return { type: "request", session: request.session, deadline: request.deadline + FOLLOW_UP_SECONDS, hops };
}

/** Whoever prompted this interaction, if they may propose. In a team that is the paired person who spoke. */
async function proposerOf({ connection, definition, request, pin }: ToolContext): Promise<Address> {
  const { turn, asker, origin } = request;
  // One executor of the other agent can write such a question, for any of its askers.
  if (origin.kind === "directive") {
    throw new Mistake(
      "permission_denied",
      "Another agent's question cannot start a proposal. Tell it to send the proposal itself.",
    );
  }
  const speaker = turn?.speaker && (await getAgent(connection, turn.speaker, { blockHash: pin.hash }));
  const people = speaker && speaker.role === "human" ? [speaker.account, speaker.owner] : [];
  // A reply's asker may be an orchestrator, which speaks for others and never for itself.
  const isOrchestrator = turn || (origin.kind === "reply" && definition.orchestrators?.includes(asker));
  const proposer = (isOrchestrator ? people : [asker]).find((it) => includes(definition.proposers, it));
  if (proposer) return proposer;
  throw new Mistake("permission_denied", "Whoever asked is not one of this agent's proposers. Tell them so.");
}

/** Proposes an action from the agent's own account, for whoever asked, or throws the `Mistake` that forbids it. */
export async function proposeAction(
  context: ToolContext,
  key: Key,
  text: string,
  findAction: () => Promise<Action>,
): Promise<{ directive: RequestDirective; note: string }> {
  const { connection, agent, definition, pin } = context;
  const { agentId } = agent;
  const hop = nextHop(context);
  const asker = await proposerOf(context);
  const proposal = proposalOf(context, key, await findAction());

  const keyHash = hashDecisionKey(proposal.key, definition.proposers === "anyone" ? asker : undefined);
  const last = await getDecisionState(connection, decisionIdOf(agentId, keyHash), { blockHash: pin.hash });
  if (last)
    throw new Mistake(
      "already_decided",
      `${quote(proposal.key)} already has a decision, which is ${last.status}.`,
    );
  return {
    directive: { ...hop, agentId, asker, text, proposal },
    note: `It will be proposed under the key ${quote(proposal.key)}.`,
  };
}

export const propose = directiveTool({
  name: "propose",
  description:
    "Starts a payment or a contract call from your own account. Nothing moves now: once this answer has " +
    "landed it becomes a proposal, with its own simulation, quorum and policy. Never say that it was paid. " +
    "A request makes at most one proposal, and a message or reference that has a decision cannot have another.",
  input: z.object({
    ...intentFields,
    ...keyFields,
    reason: optional(schema.text(2_000), "why, in a sentence"),
  }),
  errors: ["permission_denied", "already_decided", "already_done", "no_majority", "hop_limit"],
  direct: (context, input) =>
    proposeAction(context, input, input.reason ?? "", () => actionOf(context, context.agent.agentId, input)),
});

export const ask = directiveTool({
  name: "ask",
  description:
    "Asks another agent once this answer has landed. With `to`, it proposes a payment or a call from that " +
    "agent's account. Its answer comes back to you later, as a new message. A request asks at most once.",
  input: z.object({
    agent: z.string().max(300).describe("the other agent's name"),
    text: schema.text(16_000).min(1).describe("what to say to it"),
    ...intentFields,
    ...keyFields,
  }),
  errors: ["not_found", "permission_denied", "already_done", "no_majority", "hop_limit"],
  async direct(context, input) {
    const hop = nextHop(context);
    const { agentId, name } = await peerNamed(context, input.agent);
    requireFirst(
      context,
      "ask another agent",
      (it) => it.type === "request" && it.agentId !== context.agent.agentId,
    );
    // Otherwise any asker could spend through this agent what it may not propose to it.
    if (input.to) await proposerOf(context);
    const proposal = input.to && proposalOf(context, input, await actionOf(context, agentId, input));
    return {
      directive: {
        ...hop,
        agentId,
        asker: context.agent.account,
        text: input.text,
        ...(proposal && { proposal }),
      },
      note: `${name} will be asked.`,
    };
  },
});

async function peerNamed(context: ToolContext, name: string): Promise<{ agentId: number; name: string }> {
  const { connection, agent, definition, pin } = context;
  const peers = [];
  for (const agentId of definition.peers?.filter((id) => id !== agent.agentId) ?? []) {
    const peer = await getAgent(connection, agentId, { blockHash: pin.hash }).catch((error) => {
      if (!isQuorateError(error, "not_found")) throw error;
    });
    if (peer) peers.push(peer);
  }
  const wanted = name.trim().replace(/^@/, "").toLowerCase();
  const peer = peers.find((it) => [it.name, it.label, String(it.agentId)].includes(wanted));
  if (peer) return peer;
  const choice = peers.map((it) => it.name).join(", ") || "none";
  throw new Mistake("not_found", `${quote(name)} is not an agent that you may ask. Those are: ${choice}.`);
}
