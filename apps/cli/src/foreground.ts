import { appendFileSync } from "node:fs";
import type { About, LocalNetwork } from "@quorate/devnet";
import { paths } from "@quorate/home/files";
import { embedderOf } from "@quorate/home/settings/embedding";
import { lobesOptionsOf, type ModelsConfig, readModelsConfig } from "@quorate/home/settings/models";
import { createLogger } from "@quorate/host";
import { startLocalNetwork } from "./index.ts";
import { table } from "./output/table.ts";
import type { Output } from "./output/terminal.ts";

// The local network as a terminal runs it: with a log file, and until a signal.

export const DEFAULT_PORT = 4780;

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** A signal before it is ready ends the process at once, which a home survives. */
export function startInForeground(
  { folder, output }: { folder: string; output: Output },
  port: number,
  models: ModelsConfig = readModelsConfig(folder),
  facilitator?: string,
): Promise<LocalNetwork> {
  const log = createLogger("info", {
    write(line) {
      try {
        appendFileSync(paths.log(folder), line, { mode: 0o600 });
      } catch {
        // On a full disk the line is likely to say so, and must neither be lost nor stop its node.
        output.progress(line.trimEnd());
      }
    },
  });
  const lobes = () => lobesOptionsOf(folder, models, process.env);
  const embedder =
    models.embedding === undefined ? undefined : embedderOf(folder, models.embedding, process.env);
  return startLocalNetwork({
    home: folder,
    port,
    log,
    lobes,
    embedder,
    facilitator,
    progress: output.progress,
  });
}

/** Says that the network is ready, and resolves at the first signal. Ctrl-C arrives twice, so later ones do nothing. */
export async function stayUp(
  network: Partial<Pick<LocalNetwork, "crashed">>,
  announce: () => void,
): Promise<void> {
  const signalled = new Promise<undefined>((resolve) => {
    for (const signal of SIGNALS) process.on(signal, () => resolve(undefined));
  });
  announce();
  const crash = await Promise.race([signalled, network.crashed ?? signalled]);
  if (crash) throw crash;
}

export function describeNetwork({ home, about }: { home: string; about: About }): string[] {
  const rows = [
    ["Console", about.url],
    ["RPC", `${about.rpcUrl} (chain ${about.chainId})`],
    ["Names", `*.${about.parentName}`],
    ...Object.entries(about.keys).map(([name, address]) => [`Key ${name}`, address]),
    ...Object.entries(about.tokens).map(([symbol, address]) => [`Test ${symbol}`, address]),
    ["Chat API", `${about.url}/v1, with the key in ${paths.chatToken(home)}`],
    ["Home", home],
    ["Log", paths.log(home)],
  ];
  return ["The local network is up. Ctrl-C stops it, and quorate dev resumes it.", ...table(rows, "  ")];
}
