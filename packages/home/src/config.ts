import { Deployment, Settings, schema } from "@quorate/protocol";
import { z } from "zod";
import { damaged, paths, readHomeJson, writePrivateJson } from "./files.ts";
import { withLock } from "./lock.ts";

/** The network that a home belongs to. `quorate init` and `quorate dev` write it. */
export const NetworkConfig = z.object({
  version: z.literal(1).describe("The file's format."),
  deployment: Deployment.describe("Where the contracts are, as the deploy task recorded it."),
  rpcUrl: z.url().describe("The RPC that commands use, and a node too unless its config has `rpc`."),
  local: z
    .object({ url: z.url().describe("Where it last listened.") })
    .optional()
    .describe("Present when `quorate dev` runs the network."),
  settings: Settings.prefault({}).describe(
    "The network's settings. `quorate init` chooses them for the chain.",
  ),
  committeeId: schema.positive.optional().describe("The committee of an agent whose file names none."),
  executors: z.array(schema.address).default([]).describe("The executors of an agent whose file names none."),
  orchestrators: z
    .array(schema.address)
    .optional()
    .describe("Who may send an agent a team's turns, if its file names nobody."),
  tokens: z
    .record(z.string(), schema.address)
    .default({})
    .describe("The tokens that people may name by symbol. `quorate token add` writes them."),
  sourceServers: z
    .record(z.string().regex(/^0x[\da-f]{40}$/i), z.url({ protocol: /^https?$/ }))
    .optional()
    .describe(
      "The URL of each source server, by its key's address. A node calls no other, whatever a grant names.",
    ),
  saltSeed: schema.hash.describe("A secret from which definitions' salts are derived."),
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
