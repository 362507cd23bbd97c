import { paths } from "@quorate/home/files";
import { tryLock } from "@quorate/home/lock";
import { openHome, watchBlocks } from "@quorate/home/open";
import { parsePort } from "@quorate/home/parse/port";
import { type HealthCheck, type Logger, openDatabase } from "@quorate/host";
import type { Slack, SlackAccess } from "@quorate/orchestrator/slack";
import { explainMissing, invalidInput, QuorateError } from "@quorate/protocol";
import type { BlockWatcher } from "@quorate/sdk/internal";
import type { Address } from "viem";
import { consoleUrlOf, orchestratorKey, parseSettings, type TeamOptions } from "./options.ts";

export type SlackOptions = TeamOptions & { port?: string; host?: string };

const SLACK_API_URL = "https://slack.com/api/";

/** Runs a home's Slack app until `cleanUp`. */
export async function runSlack(
  where: Parameters<typeof openHome>[0],
  options: SlackOptions,
  { log, cleanUp, blocks }: { log: Logger; cleanUp: AsyncDisposableStack; blocks?: BlockWatcher },
): Promise<Pick<Slack, "workspace" | "url" | "crashed"> & { orchestrator: Address; check: HealthCheck }> {
  const access = accessOf(options, process.env);
  const settings = parseSettings(options);
  const { startSlack } = await import("@quorate/orchestrator/slack").catch(explainMissing("@slack/bolt"));
  const home = await openHome(where);
  const { folder, connection } = home;
  const account = orchestratorKey(home);

  const lock = tryLock(folder, "slack");
  if (!lock)
    throw new QuorateError("conflict", `The Slack app of ${folder} is already running. Stop that one first.`);
  cleanUp.defer(lock.release);
  const slack = await startSlack({
    connection,
    account,
    database: cleanUp.adopt(openDatabase(paths.store(folder, "slack")), (it) => it.destroy()),
    blocks: blocks ?? watchBlocks(home),
    log,
    settings,
    consoleUrl: consoleUrlOf(home, options),
    tokens: home.config.tokens,
    access,
  });
  cleanUp.defer(slack.stop);
  const { workspace, url, crashed } = slack;
  // Only a warning, since a node's other roles work without Slack, and a restart would not fix it.
  const check: HealthCheck = {
    name: "slack",
    severity: "warning",
    run: () => slack.check().then(() => `Serving ${workspace}.`),
  };
  return { workspace, url, crashed, check, orchestrator: account.address };
}

/** Tokens come from the environment, so that they are in no shell history or process list. */
function accessOf({ port, host = "127.0.0.1" }: SlackOptions, env: NodeJS.ProcessEnv): SlackAccess {
  function variable(name: string, where: string): string {
    const value = env[name]?.trim();
    if (value) return value;
    throw invalidInput(`${name} is not set. Copy it from ${where} in the Slack app's settings.`);
  }
  const api = {
    apiUrl: env.SLACK_API_URL || SLACK_API_URL,
    botToken: variable("SLACK_BOT_TOKEN", "OAuth & Permissions"),
  };
  return port === undefined
    ? { ...api, appToken: variable("SLACK_APP_TOKEN", "App-Level Tokens") }
    : {
        ...api,
        signingSecret: variable("SLACK_SIGNING_SECRET", "Basic Information"),
        port: parsePort(port),
        host,
      };
}
