// Asks a source's server what has come. It learns messages' names, and never their text.
import {
  type Definition,
  firingIdOf,
  isQuorateError,
  MAX_ARRIVALS,
  type Pin,
  QuorateError,
  sourceRoutes,
  type Watching,
} from "@quorate/protocol";
import { findGrant, type Grant } from "@quorate/sdk";
import { inBackground } from "@quorate/sdk/internal";
import type { Hash } from "viem";
import { MEMBER_CALL_MS } from "../member/ports.ts";
import type { Find, Watch } from "./watch.ts";

export function watchMessages(watch: Watch, on: Watching<"source">, definition: Definition): Find {
  const { connection, nodes, replica, firings, runtime, agentId, trigger, idleMs } = watch;
  const { sourceId } = on;
  /** Of the last listing in which nothing was left to queue. */
  let digest: Hash | undefined;
  let askedAt = Number.NEGATIVE_INFINITY;
  let asking: Promise<void> | undefined;

  async function unknownAmong(tags: readonly Hash[]): Promise<Hash[]> {
    const unknown: Hash[] = [];
    for (const tag of tags) {
      const id = firingIdOf(agentId, trigger, { kind: "message", tag });
      if (!(await firings.has(id)) && !(await replica.answerTo(agentId, id))) unknown.push(tag);
      if (unknown.length === MAX_ARRIVALS) break;
    }
    return unknown;
  }

  return async ({ landed }) => {
    const grant = await findGrant(connection, { agentId, sourceId }, inBackground(landed));
    if (grant?.status !== "live") {
      const message = `The source "${sourceId}" has no live grant. Its owner can run \`quorate source grant\`.`;
      throw new QuorateError("not_found", message);
    }
    if (runtime.clock.now() - askedAt >= idleMs / 2)
      [askedAt, asking] = [runtime.clock.now(), poll(grant, landed)];
    return asking;
  };

  async function poll({ grantId, server }: Grant, landed: Pin): Promise<void> {
    const endpoint = watch.sourceUrl?.(server);
    if (endpoint === undefined) {
      const message = `This member has no URL for the server of "${sourceId}". Its operator can add one to \`sourceServers\`.`;
      throw new QuorateError("unavailable", message);
    }
    const ask = (question: { digest?: Hash | undefined; wanted: Hash[] }) =>
      nodes
        .call(
          { account: server, endpoint },
          sourceRoutes.arrivals,
          { agentId, grantId, definition, trigger: trigger.name, ...question },
          { signal: runtime.signal, timeoutMs: MEMBER_CALL_MS },
        )
        // The server's own words are dropped, since they could hold what it serves.
        .catch((error) => Promise.reject(refusalBy(sourceId, error)));

    const listing = await ask({ digest, wanted: [] });
    const wanted = await unknownAmong(listing.tags);
    if (wanted.length === 0) digest = listing.digest;
    if (wanted.length === 0) return;
    for (const arrival of (await ask({ wanted })).arrivals) {
      if (arrival.grantId !== grantId) continue;
      await replica.holding([grantId], () => firings.add(arrival, runtime.clock.timeAfter(landed)));
    }
  }
}

function refusalBy(sourceId: string, error: unknown): QuorateError {
  const cause = isQuorateError(error, "forbidden")
    ? "does not honour the grant for the agent's owner. The source's owner can grant it again, with that asker"
    : "gave no list of messages. Its owner can check the folder, and that `quorate source serve` is running";
  return new QuorateError("unavailable", `The server of "${sourceId}" ${cause}.`);
}
