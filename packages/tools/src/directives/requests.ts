// The directives that make a new request: `propose` to the agent itself, and `ask` to another.
import {
  type Action,
  FOLLOW_UP_SECONDS,
  hopsOf,
  includes,
  isQuorateError,
  MAX_HOPS,
  onBehalfOf,
  type Proposal,
  type RequestDirective,
  schema,
  TRIGGER_SECONDS,
} from "@quorate/protocol";
import { getAgent, runCalls } from "@quorate/sdk";
import { quote } from "@quorate/sdk/internal";
import type { Address } from "viem";
import { z } from "zod";
import { Mistake, optional } from "../chain-query/query.ts";
import { hasSeenUnverified } from "../mcp/unverified.ts";
import type { ToolContext } from "../tool.ts";
import { actionOf, allowanceFields, intentFields, toleranceOf } from "./action.ts";
import { directiveTool, requireFirst } from "./directive.ts";
import { draftOf, type Listed, runFields } from "./draft.ts";
import {
  cancelledAmong,
  freeNameOf,
  keyFields,
  keyHashOf,
  type Named,
  nameForPeer,
  nameOf,
  type Pointer,
} from "./key.ts";
import { describeDropped, runsOfDraft } from "./runs.ts";

function proposalOf(context: ToolContext, named: Named, action: Action, toleranceBps = 0): Proposal {
  if (context.split) {
    throw new Mistake(
      "no_majority",
      "The executors did not agree on a proposal. Ask for the exact details instead.",
    );
  }
  requireFirst(context, "propose", (earlier) => earlier.type === "request" && earlier.proposal !== undefined);
  const flag = hasSeenUnverified(context) && ({ unverified: true } as const);
  return { ...named, attempt: 1, action, toleranceBps, ...flag };
}

export function nextHop({
  request,
  pin,
}: ToolContext): Pick<RequestDirective, "type" | "session" | "deadline" | "hops" | "onBehalfOf"> {
  const hops = hopsOf(request) + 1;
  if (hops > MAX_HOPS) {
    throw new Mistake(
      "hop_limit",
      `Agents have made ${MAX_HOPS} requests in a row. Answer with what you have.`,
    );
  }
  const others = onBehalfOf(request);
  return {
    type: "request",
    session: request.session,
    // A slot's own deadline may be a year away, or a second.
    deadline:
      request.origin.kind === "trigger"
        ? pin.timestamp + TRIGGER_SECONDS
        : request.deadline + FOLLOW_UP_SECONDS,
    hops,
    ...(others.length > 0 && { onBehalfOf: others }),
  };
}

/** Whoever prompted this interaction, if they may propose. In a team that is the paired person who spoke. */
export async function proposerOf({ connection, definition, request, pin }: ToolContext): Promise<Address> {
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
  pointer: Pointer,
  text: string,
  findAction: () => Promise<Action>,
  toleranceBps = 0,
): Promise<{ directive: RequestDirective; note: string }> {
  const { agentId } = context.agent;
  const hop = nextHop(context);
  const asker = await proposerOf(context);
  const action = await findAction();
  const named = await freeNameOf(context, nameOf(context, pointer, action), action, asker);
  if ((await cancelledAmong(context, [keyHashOf(context, named.key, asker)])).size > 0)
    throw new Mistake(
      "already_decided",
      `${quote(named.key)} was in a run that was cancelled. List it in \`payments\`, for the approver.`,
    );
  const proposal = proposalOf(context, named, action, toleranceBps);
  return {
    directive: { ...hop, agentId, asker, text, proposal },
    note: `It will be proposed under the key ${quote(proposal.key)}.`,
  };
}

/** Proposes the runs that a lobe's payments make. Once executors' drafts have differed, the majority's lines stand in for them. */
async function proposePayments(
  context: ToolContext,
  {
    payments,
    from,
    reason = "",
  }: { payments: Listed[]; from?: string | undefined; reason?: string | undefined },
): Promise<{ directive: RequestDirective; note: string }> {
  const {
    agent,
    connection,
    job: { drafted },
  } = context;
  if (runCalls(connection).length === 0)
    throw new Mistake(
      "cannot_pay",
      "This deployment has no contracts for runs, until its deploy task is run again. Propose one payment, with `to`.",
    );
  const hop = nextHop(context);
  const asker = await proposerOf(context);
  const draft = drafted?.lines ?? (await draftOf(context, payments, from));
  const runs = await runsOfDraft(context, draft, asker);
  const [proposal, ...further] = runs.proposals.map(({ action, ...named }) =>
    proposalOf(context, named, action),
  );
  const leftOut = [...runs.leftOut, ...(drafted ? describeDropped(context, drafted) : [])];
  return {
    directive: {
      ...hop,
      agentId: agent.agentId,
      asker,
      text: reason,
      proposal,
      run: { draft, further, leftOut },
    },
    note: [...runs.notes, ...leftOut].join(" "),
  };
}

export const propose = directiveTool({
  name: "propose",
  description:
    "Starts a payment, a run of many payments or a contract call. Nothing moves now: once this answer has " +
    "landed it becomes a proposal, with its own simulation, quorum and policy. Never say that it was paid. " +
    "A request may call this once, so list every bill in `payments`, and a bill that has a decision cannot have another. One that looks like an earlier payment waits for a person, so give its reference.",
  input: z.object({
    ...intentFields,
    ...allowanceFields,
    ...keyFields,
    ...runFields,
    reason: optional(schema.text(2_000), "why, in a sentence"),
  }),
  errors: ["permission_denied", "already_decided", "already_done", "no_majority", "hop_limit", "cannot_pay"],
  async direct(context, input) {
    const { payments, from, to, signature } = input;
    if (payments?.length) {
      if (to || signature) throw new Mistake("invalid_input", "Give `payments` or `to`, and not both.");
      return proposePayments(context, { ...input, payments, from: from || undefined });
    }
    if (from) {
      if (!to || signature)
        throw new Mistake(
          "invalid_input",
          "A mandate makes only payments. Give `payments`, or leave `from` out.",
        );
      const { amount, asset, cites, reference } = input;
      return proposePayments(context, { ...input, payments: [{ to, amount, asset, cites, reference }] });
    }
    return proposeAction(
      context,
      input,
      input.reason ?? "",
      () => actionOf(context, context.agent.agentId, input),
      toleranceOf(context, input),
    );
  },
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
    const action = input.to ? await actionOf(context, agentId, input) : undefined;
    const named = action && (await nameForPeer(context, nameOf(context, input, action), action, agentId));
    const proposal = action && named && proposalOf(context, named, action);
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
