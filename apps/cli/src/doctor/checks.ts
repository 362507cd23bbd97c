import { existsSync } from "node:fs";
import { countEventTriggers } from "@quorate/committer";
import { loadKey } from "@quorate/home/keys";
import { plainSecretsWarning } from "@quorate/home/keys/secrets";
import { loadShare } from "@quorate/home/keys/shares";
import { agentShare, type Caps, type HealthCheck, openDatabase } from "@quorate/host";
import { capsOf } from "@quorate/node/caps";
import { committeeCheck, gasCheck, serveCheck, storeCheck } from "@quorate/node/health/checks";
import { endpointCheck } from "@quorate/node/health/endpoint";
import { type StoredRole, storedRolesOf } from "@quorate/node/operator/config";
import { committeesOf, type OperatorContext, storeOf } from "@quorate/node/operator/context";
import { openToolHost, toolServersOf } from "@quorate/node/operator/tool-host";
import { invalidInput, QuorateError } from "@quorate/protocol";
import { getCommittee } from "@quorate/sdk";
import { coinOf } from "@quorate/sdk/internal";
import type { Address } from "viem";
import { modelChecks } from "./models.ts";
import { rpcChecks } from "./rpc.ts";

/** All that can be checked of a node without starting it. None of it sends a transaction or spends a token. */
export async function doctorChecks(context: OperatorContext): Promise<HealthCheck[]> {
  const { home, config, connection, network, rpcUrls, settings } = context;
  const { deployment } = connection;
  const roles = storedRolesOf(config);
  // Keys come first: a passphrase may have to be typed, and no timeout should run meanwhile.
  const ofRoles = roles.flatMap((role) => roleChecks(context, role));
  // A store that cannot be read has a check of its own.
  const eventTriggers = roles.includes("committer") ? await eventTriggersOf(context).catch(() => 0) : 0;
  const ofRpcs = await Promise.all(
    rpcUrls.map((url, index) =>
      rpcChecks(url, {
        name: `rpc ${index + 1}`,
        deployment,
        settings,
        callsPerDay: config.rpcCallsPerDay,
        eventTriggers,
      }),
    ),
  );
  const committeeIds =
    roles.length > 0 ? roles.flatMap((role) => committeesOf(context, role)) : (network.committeeId ?? []);

  return [
    ...ofRpcs.flat(),
    warnIf(
      "keys",
      plainSecretsWarning(home),
      network.local ? "They are throwaway keys." : "All are encrypted.",
    ),
    ...ofRoles,
    ...[...new Set([committeeIds].flat())].map((committeeId) => committeeCheck(connection, committeeId)),
    ...(roles.length > 0 ? [serveCheck(config.serve), capsCheck(context)] : []),
    ...(config.executor || roles.length === 0 ? modelChecks(context, process.env) : []),
    toolsCheck(context),
    ...Object.entries(toolServersOf(context)).map(([name, server]) =>
      warnIf(`tools ${name}`, "problem" in server ? server.problem : undefined, "Its settings are complete."),
    ),
  ];
}

async function eventTriggersOf(context: OperatorContext): Promise<number> {
  const { path, url } = storeOf(context, "committer");
  if (url === undefined && !existsSync(path)) return 0;
  const database = await openDatabase(url ?? path);
  return countEventTriggers(database).finally(() => database.destroy());
}

function warnIf(name: string, problem: string | undefined, otherwise: string): HealthCheck {
  return {
    name,
    severity: "warning",
    run: () => (problem ? Promise.reject(invalidInput(problem)) : Promise.resolve(otherwise)),
  };
}

function capsCheck({ config: { executor, relayer, caps } }: OperatorContext): HealthCheck {
  const unset = [
    ...(executor && caps.tokensPerDay === undefined ? ["caps.tokensPerDay"] : []),
    ...(relayer && caps.ethPerDay === undefined ? ["caps.ethPerDay"] : []),
  ];
  const problem =
    unset.length > 0
      ? `A day's cost has no limit. Set ${unset.join(" and ")}.`
      : (whyUnshared(capsOf(caps).tokens, "tokensPerDay") ?? whyUnshared(capsOf(caps).gas, "ethPerDay"));
  return warnIf("caps", problem, "A day's cost is limited.");
}

/** A share that is the whole of the cap above it protects nobody. */
function whyUnshared(caps: Caps, setting: string): string | undefined {
  // No agent has the ID 0, so it stands for those that have no cap of their own.
  for (const agentId of [0, ...Object.keys(caps.agents ?? {}).map(Number)]) {
    const agent = agentShare(caps, agentId);
    if (agent.limit > (caps.node ?? Number.POSITIVE_INFINITY))
      return `${agent.setting}.${setting} is over caps.${setting}, so one agent could stop the others. Lower it.`;
    if (agent.limit > 0 && (caps.strangers ?? 0) >= agent.limit)
      return `caps.strangers.${setting} is all that ${agent.setting} allows, so strangers could stop an owner. Lower it.`;
  }
  return undefined;
}

function toolsCheck(context: OperatorContext): HealthCheck {
  return {
    name: "tools",
    async run() {
      await using cleanUp = new AsyncDisposableStack();
      openToolHost(context, undefined, cleanUp);
      return "The tools' settings can be read.";
    },
  };
}

function roleChecks(context: OperatorContext, role: StoredRole): HealthCheck[] {
  const { home, config, connection } = context;
  const name = `${role} key`;
  let address: Address;
  try {
    ({ address } = loadKey(home, config[role]?.key ?? role, connection.deployment));
  } catch (error) {
    return [{ name, run: () => Promise.reject(error) }];
  }
  const checks = [
    { name, run: async () => `The key of ${address} can be loaded.` },
    checkStore(context, role),
  ];
  if (role === "committer") return [...checks, ...committerChecks(context, address)];
  if (role === "relayer")
    return [...checks, gasCheck(connection, { address, least: config.relayer?.warnBelowEth ?? 0n })];
  return checks;
}

function committerChecks(context: OperatorContext, address: Address): HealthCheck[] {
  const { home, config, connection } = context;
  const [committeeId] = committeesOf(context, "committer");
  const endpoint = config.committer?.endpoint;
  const share: HealthCheck = {
    name: "share",
    async run() {
      loadShare(home, await getCommittee(connection, committeeId), address);
      return `It matches the key of committee ${committeeId}.`;
    },
  };
  const gas: HealthCheck = {
    name: "committer gas",
    severity: "warning",
    async run() {
      if ((await connection.client.getBalance({ address })) > 0n)
        return "The committer can pay to update its endpoint.";
      throw new QuorateError(
        "insufficient_funds",
        `The committer cannot pay to update its endpoint on chain. Send a little ${coinOf(connection).symbol} to ${address}.`,
      );
    },
  };
  return [share, gas, ...(endpoint ? [endpointCheck(connection, address, { committeeId, endpoint })] : [])];
}

function checkStore(context: OperatorContext, role: StoredRole): HealthCheck {
  const { path, url } = storeOf(context, role);
  return {
    name: `${role} store`,
    async run() {
      if (url === undefined && !existsSync(path)) return "The node makes it when it first starts.";
      const database = await openDatabase(url ?? path);
      return storeCheck(role, database)
        .run()
        .finally(() => database.destroy());
    },
  };
}
