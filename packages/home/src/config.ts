import { Deployment, Settings, schema } from "@quorate/protocol";
import { z } from "zod";
import { damaged, paths, readHomeJson, writePrivateJson } from "./files.ts";
import { withLock } from "./lock.ts";

/** The network that a home belongs to. */
export const NetworkConfig = z.object({
  version: z.literal(1),
  deployment: Deployment,
  rpcUrl: z.url(),
  /** Present when `quorate dev` runs the network. `url` is where it last listened. */
  local: z.object({ url: z.url() }).optional(),
  settings: Settings.prefault({}),
  /** What an agent file gets if it names no committee or executors. A new deployment has neither yet. */
  committeeId: schema.positive.optional(),
  executors: z.array(schema.address).default([]),
  /** Who may send an agent a team's turns, if its file names nobody. */
  orchestrators: z.array(schema.address).optional(),
  /** The tokens that people may name by symbol. */
  tokens: z.record(z.string(), schema.address).default({}),
  /** The URL of each source server, by its key. A node calls no other, whatever a grant names. */
  sourceServers: z.record(z.string().regex(/^0x[\da-f]{40}$/i), z.url({ protocol: /^https?$/ })).optional(),
  /** A secret from which definitions' salts are derived. */
  saltSeed: schema.hash,
});
export type NetworkConfig = z.output<typeof NetworkConfig>;

export function readConfig(home: string): NetworkConfig | undefined {
  return readHomeJson(paths.network(home), NetworkConfig);
}

export function writeConfig(home: string, config: NetworkConfig): void {
  writePrivateJson(paths.network(home), config);
}

type Tokens = NetworkConfig["tokens"];

/** Rewrites the home's symbols under its lock, so that commands side by side lose none. */
export function changeTokens(home: string, change: (listed: Tokens) => Tokens): Promise<Tokens> {
  return withLock(home, "init", async () => {
    const config = readConfig(home);
    if (!config) throw damaged(paths.network(home));
    const tokens = change(config.tokens);
    writeConfig(home, { ...config, tokens });
    return tokens;
  });
}
