import { join } from "node:path";
import { shellPath, writePrivateJson } from "@quorate/home/files";
import { withLock } from "@quorate/home/lock";
import { type OpenAgent, openAgent } from "@quorate/home/open";
import { resolveAddress } from "@quorate/home/parse/address";
import { Definition, invalidInput, parse, QuorateError, sameJson } from "@quorate/protocol";
import { exportHistory, getAgent, getCommittee, getDefinition, pauseTransaction } from "@quorate/sdk";
import type { Address } from "viem";
import { reviewCancellations } from "../../agents/cancellations.ts";
import { requireWhole } from "../../agents/hand-over.ts";
import { copy, type Move, moveAgent, switchOf } from "../../agents/move.ts";
import { submit } from "../../agents/owner.ts";
import { parseCommittee } from "../../input/committee.ts";
import { describeOutcome, outcomeJson, reportChange } from "../../output/agent.ts";
import { cancelledJson, describeCancelled } from "../../output/cancelled.ts";
import type { Shown } from "../../output/decision.ts";
import { count, type Output } from "../../output/terminal.ts";
import type { Context, Input } from "../command.ts";
import { readExport } from "../import.ts";

type Options = Partial<Record<"to" | "executors" | "from", string>> & { force?: boolean; yes?: boolean };

export async function run(
  context: Context,
  { args: [name], options }: Input<[string], Options>,
): Promise<void> {
  const { output } = context;
  if (options.to === undefined) throw invalidInput("Name the new committee with --to ID.");
  const committeeId = parseCommittee(options.to);
  const exported = options.from === undefined ? undefined : readExport(options.from);
  const open = await openAgent(context, name);
  const { home, connection, agent } = open;
  if (agent.role === "human")
    throw invalidInput(`${agent.name} is a human agent, and has no committee. Name another agent.`);
  if (exported && exported.agentId !== agent.agentId) {
    throw invalidInput(
      `${options.from} is an export of agent ${exported.agentId}. Give one of ${agent.name}.`,
    );
  }
  const wanted = options.executors === undefined ? undefined : await parseExecutors(open, options.executors);
  if (agent.committeeId === committeeId) {
    if (wanted && !sameJson(wanted, (await getDefinition(connection, open.nodes, agent)).executors)) {
      const message = `${agent.name} is with committee ${committeeId} already. To change its executors, put them in its file and run quorate agent update.`;
      throw new QuorateError("conflict", message);
    }
    const done = `${agent.name} is with committee ${committeeId} already${agent.paused ? ", and paused" : ""}.`;
    return reportChange(output, { agent, outcome: { sent: [], unsigned: [] }, done });
  }
  const move: Move = {
    committee: await getCommittee(connection, committeeId),
    executors: wanted,
    exported,
    force: options.force ?? false,
    progress: output.progress,
  };
  if (context.unsigned)
    return printMove(output, open, move, await reviewCancellations(context, open, options));
  if (open.nodes.signer.address !== agent.owner) {
    const message = `Only ${agent.owner} may move ${agent.name}. Pick its key with --as, or print the transactions with --unsigned.`;
    throw new QuorateError("forbidden", message);
  }

  const cancelled = await reviewCancellations(context, open, options);
  const moved = await withLock(home.folder, `agent-${agent.label}`, () => moveAgent(open, move));
  const { holders } = moved;
  const executors = move.executors ?? moved.exported?.definition.executors ?? [];
  const after = await getAgent(connection, agent.agentId);
  output.result({ ...after, holders, executors, ...cancelledJson(cancelled), ...outcomeJson(moved) }, [
    `Moved ${agent.name} to committee ${committeeId}, where its history is with ${count(holders.length, "member")}.`,
    ...describeOutcome(moved),
    move.executors
      ? "Put the new executors in its agent file too, or the next update undoes this."
      : `Its executors must have ${committeeId} in executor.committees, and a change takes a restart.`,
    ...(move.executors ? [] : executors.map((address) => `  Executor ${address}`)),
    ...(move.executors || executors.length === 0
      ? []
      : ["If they are gone, list others in its file and run quorate agent update."]),
    ...(holders.length === 0
      ? ["Give it a definition with quorate agent update, and a history with quorate import."]
      : []),
    ...(after.paused ? ["It was paused before, and still is."] : []),
    ...describeCancelled(cancelled, moved),
  ]);
}

async function parseExecutors({ connection }: OpenAgent, typed: string): Promise<Address[]> {
  const addresses = await Promise.all(typed.split(",").map((it) => resolveAddress(connection, it)));
  return parse(Definition.shape.executors, addresses, "--executors");
}

/** Another wallet moves an agent in two runs: the pause, and once that has landed, the switch. */
async function printMove(output: Output, open: OpenAgent, move: Move, cancelled: Shown[]): Promise<void> {
  const { home, connection, nodes, agent } = open;
  if (move.executors)
    throw invalidInput(
      "--unsigned moves the committee alone. Then set the executors with quorate agent update.",
    );
  const next: string[] = [];
  let transactions = [pauseTransaction(connection, agent.agentId)];
  let file: string | undefined;

  if (!agent.paused) next.push("Once this has landed, run the command again.");
  else if (nodes.signer.address === agent.owner || move.force) {
    ({ transactions } = switchOf(open, move, await copy(open, move)));
    next.push("Once this has landed, resume the agent.");
  } else {
    // A committee takes a history from no one but its owner until the agent is its own.
    const exported = move.exported ?? (await exportHistory(connection, nodes, agent));
    await requireWhole(connection, agent, exported);
    file = join(home.folder, `move-${agent.agentId}-${agent.epoch}.json`);
    writePrivateJson(file, exported);
    ({ transactions } = switchOf(open, move, { exported, holders: [] }));
    next.push(
      `Once this has landed, run quorate import ${shellPath(file)}, delete that file, and resume the agent.`,
    );
  }
  const outcome = await submit(home, { from: agent.owner, transactions, unsigned: true });
  output.result({ ...agent, file, ...cancelledJson(cancelled), ...outcomeJson(outcome) }, [
    "Nothing was sent.",
    ...describeOutcome(outcome),
    "",
    ...next,
    ...describeCancelled(cancelled, outcome),
  ]);
}
