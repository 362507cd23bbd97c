import { createLogger } from "@quorate/host";
import { runSlack, type SlackOptions } from "@quorate/node/teams/slack";
import { stayUp } from "../../foreground.ts";
import type { Context, Input } from "../command.ts";

export async function run(context: Context, { options }: Input<[], SlackOptions>): Promise<void> {
  await using cleanUp = new AsyncDisposableStack();
  const log = createLogger("info", process.stderr);
  const { workspace, url, orchestrator, crashed } = await runSlack(context, options, { log, cleanUp });
  await stayUp({ crashed }, () =>
    context.output.result({ ready: true, workspace, url, orchestrator }, [
      `Serving the Slack workspace ${workspace} ${url ? `at ${url}` : "in Socket Mode"}. Ctrl-C stops it.`,
      `Turns are signed by ${orchestrator}.`,
    ]),
  );
}
