import {
  decisionKeyOf,
  introductionIn,
  invalid,
  type Observation,
  stopIn,
  type ToolCall,
  type Verdict,
} from "@quorate/protocol";
import { z } from "zod";
import { unverifiedIn } from "../mcp/unverified.ts";
import { compare, failure, success, type Tool, type ToolContext } from "../tool.ts";

const NAME = "reply_decision";

const Reply = z.object({
  approval: z.boolean("expected the JSON value true or false").describe("true approves, and false rejects"),
  // No verdict depends on it: history holds valid calls whose `reason` is anything at all.
  reason: z.string().optional().catch(undefined).describe("Why, in a sentence or two"),
});
type Reply = z.output<typeof Reply>;

/** Why an approval cannot stand: as the lobe is told, and as a verifier reports it. */
const obstacles = {
  not_simulated: {
    message: "An approval needs a simulation. Call introduce_decision first.",
    accusation: "the approval skipped the simulation",
  },
  simulation_reverts: {
    message: "The action reverts, so it cannot be approved. Reject it.",
    accusation: "it approves an action whose simulation reverts",
  },
  already_rejected: {
    message: "The proposal has been rejected, and a rejection is final.",
    accusation: "it approves a proposal that it had rejected",
  },
};
type Obstacle = keyof typeof obstacles;

export const replyDecision: Tool<Reply> = {
  name: NAME,
  description:
    'Gives the verdict on the proposal: {"approval": true or false, "reason": "…"}. An approval counts ' +
    "only after introduce_decision, and never for an action that reverts. A rejection is final. " +
    "A verdict with a reason ends your turn, so call it last.",
  input: Reply,
  output: z.strictObject({ approved: z.boolean() }),
  errors: ["invalid_input", ...Object.keys(obstacles)],
  sideEffects: "verdict",
  verification: "rule",

  run: async ({ calls }, reply) => ({ observation: observe(calls, reply) }),

  async verify({ calls }, reply, { observation }) {
    const obstacle = obstacleTo(calls, reply);
    if (obstacle && observation.ok) return invalid(obstacles[obstacle].accusation);
    return compare(observation, observe(calls, reply), "it misreports the reply");
  },
};

/** The verdict that a run's calls amount to, or `undefined` if there is no valid reply among them. */
export function verdictOf(
  context: Pick<ToolContext, "definition" | "request" | "pin" | "calls" | "unverifiedMemory">,
): Verdict | undefined {
  const { definition, request, pin, calls } = context;
  const { proposal } = request;
  const approved = standingReply(calls);
  if (!proposal || approved === undefined) return undefined;

  const introduction = approved ? introductionIn(calls) : undefined;
  return {
    key: decisionKeyOf(definition, request, proposal),
    attempt: proposal.attempt,
    approved,
    needsHuman:
      introduction !== undefined &&
      [...introduction.unseen, ...(introduction.flags ?? []), ...unverifiedIn(context)].length > 0,
    deadline: pin.timestamp + definition.decisionSeconds,
    action: proposal.action,
    bounds: introduction?.bounds ?? [],
  };
}

function observe(earlier: readonly ToolCall[], reply: Reply): Observation {
  const obstacle = obstacleTo(earlier, reply);
  return obstacle ? failure(obstacle, obstacles[obstacle].message) : success({ approved: reply.approval });
}

function obstacleTo(earlier: readonly ToolCall[], { approval }: Reply): Obstacle | undefined {
  if (!approval) return undefined;
  if (earlier.some((call) => approvalIn(call) === false)) return "already_rejected";
  const introduction = introductionIn(earlier);
  if (!introduction) return "not_simulated";
  return introduction.outcome === "reverts" ? "simulation_reverts" : undefined;
}

/** A rejection outweighs any approval. The rules apply again here, so a forged observation approves nothing. */
function standingReply(calls: readonly ToolCall[]): boolean | undefined {
  if (stopIn(calls) !== undefined || calls.some((call) => approvalIn(call) === false)) return false;
  const stands = (call: ToolCall, index: number): boolean =>
    approvalIn(call) === true && !obstacleTo(calls.slice(0, index), { approval: true });
  return calls.some(stands) ? true : undefined;
}

function approvalIn({ name, input, observation }: ToolCall): boolean | undefined {
  return name === NAME && observation.ok ? Reply.safeParse(input).data?.approval : undefined;
}
