// Sends the requests that landed interactions set off. Every member that held the parent does, and all
// copies have one ID, so each acts once.
import { createNotifier, repeat } from "@quorate/host";
import {
  type Agent,
  committerRoutes,
  describeError,
  directivesIn,
  followUpsOf,
  type InteractionRecord,
  isQuorateError,
  QuorateError,
  type Request,
  requestOf,
  toolCallsOf,
} from "@quorate/protocol";
import { type Connection, getAgent, getCommittee, type NodeClient } from "@quorate/sdk";
import { type BlockWatcher, timeAfter } from "@quorate/sdk/internal";
import type { Hash } from "viem";
import { MEMBER_CALL_MS, type Ports } from "./member/ports.ts";
import { OverQuota } from "./quota.ts";
import type { Store } from "./store/tables.ts";

export type FollowUps = {
  /** Durably notes a landed interaction, if it sets anything off. */
  note(record: InteractionRecord): Promise<void>;
  run(): Promise<void>;
};

type Options = Pick<Ports, "runtime" | "settings" | "replica"> & {
  connection: Connection;
  blocks: BlockWatcher;
  nodes: NodeClient;
  store: Store;
  peerCommittees?: readonly number[] | undefined;
  serves(agent: Agent): boolean;
  submit(request: Request): Promise<unknown>;
};

const IDLE_MS = 60_000;

export function createFollowUps(options: Options): FollowUps {
  const { store, settings, runtime } = options;
  const noted = createNotifier();
  return {
    async note(record) {
      const directs = directivesIn(toolCallsOf(record)).some(({ type }) => type === "request");
      if (!directs && requestOf(record)?.origin.kind !== "directive") return;
      const row = { request_id: record.header.job.requestId, agent_id: record.header.job.agentId };
      await store
        .insertInto("follow_ups")
        .values(row)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      noted.notify();
    },
    run: () =>
      repeat({ name: "sending follow-ups", ...runtime }, async () => {
        const since = noted.count;
        const rows = await store.selectFrom("follow_ups").selectAll().execute();
        const left = await Promise.all(
          rows.map(async (row) => {
            if (!(await sendAll(options, row.agent_id, row.request_id))) return true;
            await store.deleteFrom("follow_ups").where("request_id", "=", row.request_id).execute();
            return false;
          }),
        );
        await noted.wait(since, left.includes(true) ? settings.retryMs : IDLE_MS, runtime.signal);
      }),
  };
}

/** Says whether nothing is left to try. */
async function sendAll(options: Options, agentId: number, requestId: Hash): Promise<boolean> {
  const answer = await options.replica.answerTo(agentId, requestId);
  if (!answer?.record) return true;
  const { account } = await getAgent(options.connection, agentId);
  const now = timeAfter((await options.blocks.current()).latest);

  let isDone = true;
  for (const request of followUpsOf({ ...answer, record: answer.record }, account)) {
    try {
      await send(options, request);
    } catch (error) {
      const isFinal = isQuorateError(
        error,
        "forbidden",
        "already_decided",
        "invalid_input",
        "refused",
        "expired",
      );
      if (!isFinal && !(error instanceof OverQuota) && now <= request.deadline) isDone = false;
      else
        options.runtime.log.warn(
          { agentId, requestId, reason: describeError(error) },
          "a follow-up was refused",
        );
    }
  }
  return isDone;
}

async function send(options: Options, request: Request): Promise<void> {
  const agent = await getAgent(options.connection, request.agentId);
  if (options.serves(agent)) return void (await options.submit(request));
  // An endpoint on chain is a stranger's URL, so only the operator can have this node call it.
  if (!options.peerCommittees?.includes(agent.committeeId)) {
    throw new QuorateError(
      "forbidden",
      `This node does not call committee ${agent.committeeId}. Its operator can add it to committer.peerCommittees.`,
    );
  }
  const { members } = await getCommittee(options.connection, agent.committeeId);
  const limits = { signal: options.runtime.signal, timeoutMs: MEMBER_CALL_MS };
  await Promise.any(
    members.map((member) => options.nodes.call(member, committerRoutes.submitRequest, { request }, limits)),
  ).catch((error: AggregateError) => Promise.reject(error.errors[0]));
}
