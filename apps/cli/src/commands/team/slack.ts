import { createLogger, openDatabase } from "@quorate/host";
import { type SlackAccess, startSlack } from "@quorate/orchestrator/slack";
import { QuorateError } from "@quorate/protocol";
import { createBlockWatcher } from "@quorate/sdk";
import { paths } from "../../home/files.ts";
import { tryLock } from "../../home/lock.ts";
import { openHome } from "../../home/open.ts";
import { invalid } from "../../input/invalid.ts";
import { parsePort, stayUp } from "../../network/foreground.ts";
import { consoleUrlOf, orchestratorKey, parseSettings, type TeamOptions } from "../../teams/options.ts";
import type { Context, Input } from "../command.ts";

type Options = TeamOptions & { port?: string; host?: string };

const SLACK_API_URL = "https://slack.com/api/";

export async function run(context: Context, { options }: Input<[], Options>): Promise<void> {
  const access = accessOf(options, process.env);
  const settings = parseSettings(options);
  const home = await openHome(context);
  const { folder, connection } = home;
  const account = orchestratorKey(home);

  await using cleanUp = new AsyncDisposableStack();
  const lock = tryLock(folder, "slack");
  if (!lock)
    throw new QuorateError("conflict", `The Slack app of ${folder} is already running. Stop that one first.`);
  cleanUp.defer(lock.release);
  const slack = await startSlack({
    connection,
    account,
    database: cleanUp.adopt(openDatabase(paths.store(folder, "slack")), (it) => it.destroy()),
    blocks: createBlockWatcher(connection, home.config.settings),
    log: createLogger("info", process.stderr),
    settings,
    consoleUrl: consoleUrlOf(home, options),
    access,
  });
  cleanUp.defer(slack.stop);

  const { workspace, url } = slack;
  await stayUp({}, () =>
    context.output.result({ ready: true, workspace, url, orchestrator: account.address }, [
      `Serving the Slack workspace ${workspace} ${url ? `at ${url}` : "in Socket Mode"}. Ctrl-C stops it.`,
      `Turns are signed by ${account.address}.`,
    ]),
  );
}

/** Tokens come from the environment, so that they are in no shell history or process list. */
function accessOf({ port, host = "127.0.0.1" }: Options, env: NodeJS.ProcessEnv): SlackAccess {
  function variable(name: string, where: string): string {
    const value = env[name]?.trim();
    if (value) return value;
    throw invalid(`${name} is not set. Copy it from ${where} in the Slack app's settings.`);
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
