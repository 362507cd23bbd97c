import {
  type BodyRules,
  createAuthenticator,
  createRoutes,
  handle,
  type Logger,
  MAX_BODY_BYTES,
  MIB,
  type Routes,
} from "@quorate/host";
import {
  arrivalTypedData,
  createCache,
  hashJson,
  hashStandings,
  keepOnErasure,
  messageNameOf,
  type Pin,
  QuorateError,
  type Receipt,
  receiptOf,
  receiptTypedData,
  sourceFailures,
  sourceIdOf,
  sourceRoutes,
} from "@quorate/protocol";
import type { Connection, Signer } from "@quorate/sdk";
import { type BlockWatcher, isSignedBy, timeAfter } from "@quorate/sdk/internal";
import { LRUCache } from "lru-cache";
import { keccak256 } from "viem";
import { answer, failed, type Source } from "./answer.ts";
import { listArrivals } from "./arrivals.ts";
import { listFolder, readMessage } from "./folder.ts";
import {
  coversRelayed,
  findPermitted,
  findWatched,
  mayRecover,
  requireExecutor,
  type Standpoint,
} from "./permit.ts";

export type SourceServerOptions = {
  connection: Connection;
  /** The key that grants name as their `server`. It signs answers, and needs no funds. */
  account: Signer;
  blocks: BlockWatcher;
  /** Asked at each call, so a source can be added while the server runs. */
  sources(): readonly Source[];
  log: Logger;
};

const REMEMBERED_READERS = 10_000;
const WATCH_MS = 600_000;
const DAY_SECONDS = 86_400;

/** Serves folders to the agents that hold a grant. It stores nothing, and logs no message's name or text. */
export function createSourceServer(options: SourceServerOptions): { routes: Routes } {
  const { connection, account, blocks, sources, log } = options;
  const { deployment } = connection;
  const server = account.address;
  const standpointAt = (latest: Pin): Standpoint => ({ connection, server, sources: sources(), latest });

  /** Those whom a grant has let read. Any other caller may only bring a definition of ordinary size. */
  const readers = keepOnErasure(createCache<true>(REMEMBERED_READERS));
  const bodies: BodyRules = {
    limitOf: () => ({ anyone: 4 * MIB, known: MAX_BODY_BYTES }),
    isKnown: (caller) => readers.get(caller) === true,
  };

  const query = handle(sourceRoutes.query, async (input, { caller }) => {
    const { grantId, query, request, standings } = input;
    const { agentId, asker } = request;
    // The signature covers only their hash, and committers check that it is the one at the pin.
    const sieve = "sieve" in query ? query.sieve : undefined;
    if (sieve?.standings !== (standings && hashStandings(standings)))
      throw new QuorateError(
        "invalid_input",
        "The standings do not match the query's sieve.standings hash. Send the ones that were hashed.",
      );
    const standpoint = standpointAt(await reach(blocks, input.blockNumber));
    await requireExecutor(standpoint, { ...input, caller });

    const sourceId = sourceIdOf(query.id);
    const found = await findPermitted(standpoint, { grantId, agentId, sourceId, asker });
    const permitted = found && (await coversRelayed(standpoint, input, found.grant)) ? found : undefined;
    if (permitted && !readers.get(caller)) readers.set(caller, true);
    const { observation, original } = permitted
      ? await answer(
          permitted.source,
          query,
          {
            observed_at: new Date(timeAfter(standpoint.latest) * 1_000).toISOString(),
            permission_scope: permitted.grant.purpose,
          },
          standings,
        )
      : failed({ failure: "denied" });

    const receipt = receiptOf(deployment, { grantId, request, query, observation, original });
    const signature = await account.signTypedData(receiptTypedData(deployment, receipt));
    const outcome = observation.ok ? "answered" : observation.error;
    log.info(
      { grantId, agentId, asker, caller, requestId: receipt.requestId, outcome },
      `source ${query.kind}`,
    );
    return { observation, evidence: { version: 1 as const, original, signature, ...(sieve && { sieve }) } };
  });

  /** Members ask every few seconds, so for a while they are told that nothing has come without a look at the chain. */
  const watchers = new LRUCache<string, { source: Source; afterMs: number }>({ max: 10_000, ttl: WATCH_MS });

  const arrivals = handle(sourceRoutes.arrivals, async (input, { caller }) => {
    const { grantId, trigger, wanted } = input;
    const list = async ({ source, afterMs }: { source: Source; afterMs: number }) => {
      const found = await listArrivals(source, afterMs).catch(() => {
        throw new QuorateError("unavailable", sourceFailures.closed.message);
      });
      return { found, digest: hashJson("arrivals", [grantId, ...found.keys()]) };
    };
    const key = `${caller} ${grantId} ${trigger}`;
    const known = input.digest && watchers.get(key);
    const last = known && (await list(known).catch(() => undefined))?.digest;
    if (last && last === input.digest) return { digest: last, tags: [], arrivals: [] };

    watchers.delete(key);
    const standpoint = standpointAt((await blocks.refresh()).latest);
    const watched = await findWatched(standpoint, { ...input, caller });
    if (!watched) {
      const message = `No live grant lets ${caller} watch that source for the agent's owner. Ask the source's owner.`;
      throw new QuorateError("forbidden", message);
    }
    watchers.set(key, watched);
    const { found, digest } = await list(watched);
    // Only the day is given, so that members who ask moments apart make the same request.
    const time = Math.floor(timeAfter(standpoint.latest) / DAY_SECONDS) * DAY_SECONDS;
    const signing = wanted.flatMap((tag) => {
      const messageId = found.get(tag);
      if (messageId === undefined) return [];
      const arrival = { kind: "message" as const, grantId, messageId, tag, time };
      const typedData = arrivalTypedData(deployment, arrival, watched.afterMs);
      return Promise.resolve(account.signTypedData(typedData)).then((signature) => ({
        ...arrival,
        signature,
      }));
    });
    const isListed = wanted.length === 0 && digest !== input.digest;
    return { digest, tags: isListed ? [...found.keys()] : [], arrivals: await Promise.all(signing) };
  });

  const recover = handle(sourceRoutes.recover, async (input, { caller }) => {
    const { receipt, signature } = input;
    const { grantId, agentId, query } = receipt;
    const standpoint = standpointAt((await blocks.refresh()).latest);
    const permitted =
      (await isSignedBy(connection, server, receiptTypedData(deployment, receipt), signature)) &&
      (await mayRecover(standpoint, { ...input, caller })) &&
      (await findPermitted(standpoint, { grantId, agentId, sourceId: sourceIdOf(query.id), asker: caller }));
    if (!permitted) {
      const message = `No live grant lets ${caller} recover that citation. Ask the source's owner.`;
      throw new QuorateError("forbidden", message);
    }
    const file = await originalOf(permitted.source, receipt);
    log.info({ grantId, agentId, caller, requestId: receipt.requestId }, "source recover");
    return { file: Buffer.from(file).toString("base64") };
  });

  const authenticate = createAuthenticator({
    deployment,
    node: server,
    isSignedBy: (...signed) => isSignedBy(connection, ...signed),
  });
  return { routes: createRoutes([query, arrivals, recover], { authenticate, log, bodies }) };
}

/** The latest block, once it is at least `blockNumber`. From an earlier one, a new grant would look absent. */
async function reach(blocks: BlockWatcher, blockNumber: number): Promise<Pin> {
  await blocks.refresh();
  const { latest } = await blocks.reach((seen) => seen.latest.number >= blockNumber);
  if (latest.number >= blockNumber) return latest;
  throw new QuorateError("conflict", `This server's RPC has not reached block ${blockNumber}. Try again.`);
}

/** Only the bytes that were read are given, so a citation never opens what a file came to hold later. */
async function originalOf({ folder }: Source, { query, original }: Receipt): Promise<Uint8Array> {
  const name = (await listFolder(folder).catch(() => undefined))?.pick(messageNameOf(query.id));
  const file = name === undefined ? undefined : await readMessage(folder, name).catch(() => undefined);
  if (file && keccak256(file) === original) return file;
  throw new QuorateError(
    "not_found",
    "The source no longer holds that file as it was read. The agent's history has the text that was cited.",
  );
}
