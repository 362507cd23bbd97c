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
  createCache,
  keepOnErasure,
  messageNameOf,
  type Pin,
  QuorateError,
  type Receipt,
  receiptOf,
  receiptTypedData,
  sourceIdOf,
  sourceRoutes,
} from "@quorate/protocol";
import type { Connection, Signer } from "@quorate/sdk";
import { type BlockWatcher, isSignedBy, timeAfter } from "@quorate/sdk/internal";
import { keccak256 } from "viem";
import { answer, failed, type Source } from "./answer.ts";
import { listFolder, readMessage } from "./folder.ts";
import { coversRelayed, findPermitted, mayRecover, requireExecutor, type Standpoint } from "./permit.ts";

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
    const { grantId, query, request } = input;
    const { agentId, asker } = request;
    const standpoint = standpointAt(await reach(blocks, input.blockNumber));
    await requireExecutor(standpoint, { ...input, caller });

    const sourceId = sourceIdOf(query.id);
    const found = await findPermitted(standpoint, { grantId, agentId, sourceId, asker });
    const permitted = found && (await coversRelayed(standpoint, input, found.grant)) ? found : undefined;
    if (permitted && !readers.get(caller)) readers.set(caller, true);
    const { observation, original } = permitted
      ? await answer(permitted.source, query, {
          observed_at: new Date(timeAfter(standpoint.latest) * 1_000).toISOString(),
          permission_scope: permitted.grant.purpose,
        })
      : failed({ failure: "denied" });

    const receipt = receiptOf(deployment, { grantId, request, query, observation, original });
    const signature = await account.signTypedData(receiptTypedData(deployment, receipt));
    const outcome = observation.ok ? "answered" : observation.error;
    log.info(
      { grantId, agentId, asker, caller, requestId: receipt.requestId, outcome },
      `source ${query.kind}`,
    );
    return { observation, evidence: { version: 1 as const, original, signature } };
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
  return { routes: createRoutes([query, recover], { authenticate, log, bodies }) };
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
