import { createGate, type Place, type Replica } from "@quorate/memory";
import {
  type Assignment,
  type Cache,
  createCache,
  followUpsOf,
  memo,
  type Proposal,
  relayedScopeOf,
  requestIdOf,
  uncoveredIn,
} from "@quorate/protocol";
import type { Connection, NodeClient } from "@quorate/sdk";
import { getGrantStates } from "@quorate/sdk/internal";
import { type History, runTool, type ToolContext } from "@quorate/tools";
import type { ReadyView } from "./views.ts";

/** What a job may remember. It depends on the pin alone, so an executor and a committer get the same. */
export async function placeOf(
  { connection, replica }: { connection: Connection; replica: Replica },
  { agent, definition }: ReadyView,
  { job, request }: Assignment,
): Promise<Place> {
  const { agentId, basis, pin } = job;
  const states = await getGrantStates(connection, await replica.grantsInHistory(agentId), {
    blockHash: pin.hash,
  });
  const scope = agent.role === "clone" ? "session" : definition.memory.scope;
  return {
    agentId,
    basis,
    session: request.session,
    askerScope: relayedScopeOf(request) ?? request.asker,
    definition: { ...definition, memory: { ...definition.memory, scope } },
    isHidden: createGate(
      states.filter(({ askers }) => !uncoveredIn({ agent, definition, request }, askers)),
      definition.public ? { kind: "public" } : { kind: "prompt", agentId, asker: request.asker },
    ),
  };
}

/** A proposal that has had no verdict by then may never get one, so its bills are open again. */
const UNDECIDED_SECONDS = 3_600;

const identities = new WeakMap<Replica, Cache<object>>();

/** Nodes keep what has only expired, and erase what is revoked at different times, so the pin says what counts as gone. */
function historyOf(
  { connection, replica }: { connection: Connection; replica: Replica },
  { agent, definition }: ReadyView,
  { job: { agentId, basis, pin }, request: { session, asker } }: Assignment,
): History {
  async function wholePlace(): Promise<Place> {
    const states = await getGrantStates(connection, await replica.grantsInHistory(agentId), {
      blockHash: pin.hash,
    });
    const revoked = new Set(
      states.filter(({ status }) => status === "revoked").map(({ grantId }) => grantId),
    );
    return {
      agentId,
      basis,
      session,
      askerScope: asker,
      definition,
      isHidden: (grantId) => revoked.has(grantId),
    };
  }
  let place: Place | undefined;
  const read = async (): Promise<Place> => (place ??= await wholePlace());
  const answerTo: History["answerTo"] = async (requestId) => {
    const { seq = 0, blockNumber = 0, record } = (await replica.answerTo(agentId, requestId)) ?? {};
    return record && definition.memoryFrom <= seq && seq <= basis ? { seq, blockNumber, record } : undefined;
  };
  const searches = new Map<string, ReturnType<History["proposals"]>>();
  return {
    proposals: (mentioning) =>
      memo(searches, mentioning.join(), async () => replica.proposals(await read(), mentioning)),
    answerTo,
    async *proposalsAfter(seq) {
      yield* replica.proposalsAfter(await read(), seq);
    },
    async undecided() {
      const answers = await replica.proposing(
        await read(),
        ({ epoch, job }) => epoch === agent.epoch && pin.timestamp - job.pin.timestamp <= UNDECIDED_SECONDS,
      );
      const proposals: Proposal[] = [];
      for (const request of answers.flatMap((answer) => followUpsOf(answer, agent.account))) {
        if (!request.proposal || request.agentId !== agentId || request.deadline < pin.timestamp) continue;
        if (!(await answerTo(requestIdOf(connection.deployment, request)))) proposals.push(request.proposal);
      }
      return proposals;
    },
    async identity() {
      const revoked = (await replica.grantsInHistory(agentId)).filter((await read()).isHidden);
      const known = memo(identities, replica, () => createCache(1_000));
      return memo(known, [agentId, definition.memoryFrom, ...revoked].join(), () => ({}));
    },
    callsOf: async (seq) => replica.callsOf(await read(), seq),
  };
}

/** A node checks each of a job's candidates against the same history, and searches it once. */
const histories = new WeakMap<Assignment, History>();

/** What a job's tools are given, by an executor that runs them and by a committer that checks them. */
export function contextOf(
  node: {
    connection: Connection;
    nodes: NodeClient;
    replica: Replica;
    toolHost?: ToolContext["host"] | undefined;
  },
  view: ReadyView,
  assignment: Assignment,
  run: Pick<ToolContext, "executor" | "signal">,
): Omit<ToolContext, "calls"> {
  const { agent, definition } = view;
  const { job, request } = assignment;
  const { connection, nodes, replica, toolHost: host = {} } = node;
  return {
    connection,
    nodes,
    host,
    agent,
    definition,
    request,
    job,
    ...run,
    pin: job.pin,
    split: job.split === true,
    readAddressBook: () => view.addressBookAt(job.pin),
    history: memo(histories, assignment, () => historyOf(node, view, assignment)),
    async askerOf(seq) {
      if (seq < definition.memoryFrom || seq > job.basis) return undefined;
      return (await replica.at(job.agentId, seq))?.record?.header.asker;
    },
  };
}

/**
 * Reads now what a job is sure to need at its pin, so that the client's cache has it. With short blocks an RPC can
 * drop the pin's state before a model has answered. A failure here is met again by whatever needs the read.
 */
export async function prefetch(
  node: Parameters<typeof contextOf>[0],
  view: ReadyView,
  assignment: Assignment,
  run: Pick<ToolContext, "executor" | "signal">,
): Promise<void> {
  const context = { ...contextOf(node, view, assignment, run), calls: [] };
  const simulation = assignment.request.proposal && runTool(context, "introduce_decision", {});
  await Promise.allSettled([placeOf(node, view, assignment), simulation]);
}
