import { setTimeout } from "node:timers/promises";
import type { LocalNetwork } from "@quorate/devnet/start";
import { withLock } from "@quorate/home/lock";
import { openHome } from "@quorate/home/open";
import { parsePort } from "@quorate/home/parse/port";
import { type ModelsConfig, readModelsConfig } from "@quorate/home/settings/models";
import { isQuorateError } from "@quorate/protocol";
import { DEFAULT_PORT, describeNetwork, startInForeground, stayUp } from "../foreground.ts";
import { chooseLobe, RULES_LOBE } from "../tour/lobe.ts";
import { runTour } from "../tour/tour.ts";
import type { Context, Input } from "./command.ts";

const LOOK_MS = 250;
const PATIENCE_MS = 120_000;

/** Starts the local network, or gives `undefined` once the one that another process runs is ready. */
async function startIfNeeded(
  context: Context,
  chosenPort: number | undefined,
  models: ModelsConfig,
): Promise<LocalNetwork | undefined> {
  const end = performance.now() + PATIENCE_MS;
  let port = chosenPort ?? DEFAULT_PORT;
  for (;;) {
    try {
      return await startInForeground(context, port, models);
    } catch (error) {
      if (isQuorateError(error, "port_in_use") && chosenPort === undefined && port !== 0) port = 0;
      else if (!isQuorateError(error, "conflict") || performance.now() > end) throw error;
      else if (await isUp(context)) return undefined;
      else await setTimeout(LOOK_MS);
    }
  }
}

function isUp({ folder }: Context): Promise<boolean> {
  return openHome({ folder }).then(
    () => true,
    (error) => (isQuorateError(error, "network_down") ? false : Promise.reject(error)),
  );
}

export async function run(
  context: Context,
  { options }: Input<[], { port?: string; lobe?: string; verbose?: boolean }>,
): Promise<void> {
  const { folder, output } = context;
  const port = options.port === undefined ? undefined : parsePort(options.port);
  const { lobe, models } = chooseLobe(options.lobe ?? RULES_LOBE, readModelsConfig(folder));
  const staysUp = process.stdout.isTTY && !output.isJson;
  let network: LocalNetwork | undefined;
  try {
    // Tours take turns, so that none picks another's names or loses a network that another started.
    await withLock(folder, "demo", async () => {
      network = await startIfNeeded(context, port, models);
      if (!network && lobe !== RULES_LOBE) {
        output.progress(
          "The network is already up, so its executors use the keys and models that it started with.",
        );
      }
      const isVerbose = options.verbose === true;
      output.result(await runTour(await openHome({ folder }), output, { lobe, isVerbose }), []);
      if (!staysUp) await network?.stop();
    });
    const running = network;
    if (running && staysUp) await stayUp(running, () => output.say("", ...describeNetwork(running)));
  } finally {
    await network?.stop();
  }
}
