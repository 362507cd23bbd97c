import { paths } from "@quorate/home/files";
import { tryLock } from "@quorate/home/lock";
import { readWebhooks } from "@quorate/home/webhooks";
import { openDatabase, repeat } from "@quorate/host";
import { type Agent, sleep } from "@quorate/protocol";
import { createNodeClient } from "@quorate/sdk";
import { hintsOf } from "@quorate/sdk/internal";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import type { Role } from "./roles/role.ts";
import { isServed } from "./serve.ts";
import type { NodeSpec, WebhooksSpec } from "./spec.ts";

/** How often a node that sends none looks whether it should. */
const STANDBY_MS = 500;

/** Sends a home's webhooks, from when it has one. Of several nodes in a home one sends, and the rest stand by. */
export function webhooksRole(
  { connection, blocks, serve, committer, executor, relayer, ...spec }: NodeSpec,
  { home, consoleUrl, tokens }: WebhooksSpec,
  listFailedFirings: Role["listFailedFirings"],
): Role {
  const log = spec.log.child({ node: "webhooks" });

  async function send(signal: AbortSignal): Promise<void> {
    const { sendWebhooks } = await import("@quorate/notices/webhooks");
    const committeeIds = [committer?.committeeId, executor?.committeeIds, relayer?.committeeIds].flatMap(
      (it) => it ?? [],
    );
    const account = (committer ?? executor)?.account ?? privateKeyToAccount(generatePrivateKey());
    const nodes = createNodeClient(connection.deployment, account);
    const hints = hintsOf(connection, nodes, (committeeId) => committeeIds.includes(committeeId));
    const database = openDatabase(paths.store(home, "webhooks"));
    await sendWebhooks({
      ...{ connection: { ...connection, hints }, nodes, committeeIds, blocks, database, log, signal },
      ...{ consoleUrl, tokens, listFailedFirings },
      readWebhooks: () => readWebhooks(home),
      serves: (agent: Agent) => committeeIds.includes(agent.committeeId) && isServed(serve, agent),
    }).finally(() => database.destroy());
  }

  return {
    checks: [],
    run: (signal) =>
      repeat({ name: "sending webhooks", log, signal }, async () => {
        const lock = readWebhooks(home).length > 0 && tryLock(home, "webhooks");
        await (lock ? send(signal).finally(lock.release) : sleep(STANDBY_MS, signal));
      }),
  };
}
