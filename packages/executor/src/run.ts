import { createLocks } from "@quorate/host";
import type { ReadyView } from "@quorate/jobs";
import type { Replica } from "@quorate/memory";
import {
  type Assignment,
  type Candidate,
  type Part,
  QuorateError,
  randomHash,
  signCandidate,
  type ToolCall,
} from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import { runTool, toolsFor, verdictOf } from "@quorate/tools";
import type { LocalAccount } from "viem";
import type { Lobe } from "./lobes/lobe.ts";

/** Builds memory, runs the lobe and its tools, and signs what came of it. */
export async function runJob(
  { connection, account, replica }: { connection: Connection; account: LocalAccount; replica: Replica },
  work: { view: ReadyView; assignment: Assignment; lobe: Lobe; signal: AbortSignal },
): Promise<Candidate> {
  const { view, assignment, lobe, signal } = work;
  const { agent, definition } = view;
  const { job, request } = assignment;
  const { agentId, basis, pin } = job;
  const recent = await replica.recent({ agentId, session: request.session, basis, definition });

  const calls: ToolCall[] = [];
  const context = { connection, agent, definition, request, pin, calls };
  // Each call is checked in the light of those before it, so calls made together run in order.
  const inOrder = createLocks<"calls">();
  let trouble: { error: unknown } | undefined;

  const reply = await lobe({
    agent,
    definition,
    request,
    memory: { recent: recent.map(({ item }) => item), recalled: [] },
    tools: toolsFor(definition, request),
    signal,
    call: (name, input) =>
      inOrder("calls", async () => {
        const call = await runTool(context, name, input).catch((error) => {
          trouble ??= { error };
          throw error;
        });
        calls.push(call);
        return call.observation;
      }),
  });
  await inOrder("calls", async () => {});
  // A lobe that carried on past an RPC fault reasoned from something that the record would not show.
  if (trouble) throw trouble.error;

  const verdict = verdictOf(context);
  if (request.proposal && !verdict) {
    throw new QuorateError("refused", "The lobe ended without a valid call to reply_decision.");
  }
  const parts: Part[] = [
    { kind: "request", salt: randomHash(), request },
    { kind: "response", salt: randomHash(), text: reply.text.toWellFormed() },
    ...calls.map((call): Part => ({ kind: "tool", salt: randomHash(), call })),
  ];
  return signCandidate(connection.deployment, account, {
    job,
    epoch: agent.epoch,
    definition: agent.definitionHash,
    asker: request.asker,
    session: request.session,
    memory: { recent: recent.map(({ shown }) => shown) },
    ...(verdict && { verdict }),
    parts,
  });
}
