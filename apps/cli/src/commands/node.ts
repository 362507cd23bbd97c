import { parsePort } from "@quorate/home/parse/port";
import { quote } from "@quorate/home/parse/typed";
import { createLogger } from "@quorate/host";
import type { RoleName } from "@quorate/node";
import { type NodeConfig, rolesOf, withRoles } from "@quorate/node/operator/config";
import { configOf } from "@quorate/node/operator/context";
import { type AboutNode, startOperatorNode } from "@quorate/node/operator/start";
import { invalidInput } from "@quorate/protocol";
import { stayUp } from "../foreground.ts";
import { operatorApps } from "../front.ts";
import { table } from "../output/table.ts";
import type { Context, Input } from "./command.ts";

type Options = Partial<Record<"config" | "roles" | "port", string>>;

export async function run({ folder, output }: Context, { options }: Input<[], Options>): Promise<void> {
  let config = configOf(folder, options.config);
  if (options.roles !== undefined) config = withRoles(config, parseRoles(options.roles, config));
  if (options.port !== undefined) config = withPort(config, parsePort(options.port));

  const log = createLogger(config.log, process.stderr);
  const node = await startOperatorNode({ home: folder, config, log, apps: operatorApps });
  try {
    log.info(node.about, "node started");
    await stayUp(node, () => output.result(node.about, describe(node.about, config)));
  } finally {
    await node.stop();
    log.info("node stopped");
  }
}

function parseRoles(typed: string, config: NodeConfig): RoleName[] {
  const known = rolesOf(config);
  return typed.split(",").map((word) => {
    const role = known.find((it) => it === word.trim().toLowerCase());
    if (role) return role;
    throw invalidInput(
      `The config has no role ${quote(word)}. Add its section, or choose from: ${known.join(", ")}.`,
    );
  });
}

function withPort(config: NodeConfig, port: number): NodeConfig {
  const front = port === 0 && config.front ? { ...config.front, port } : config.front;
  const open = port === 0 && config.public ? { ...config.public, port } : config.public;
  return { ...config, listen: { ...config.listen, port }, front, public: open };
}

function describe({ chainId, keys, endpoint, url, publicUrl }: AboutNode, { front }: NodeConfig): string[] {
  const rows = [
    ...Object.entries(keys).map(([role, address]) => [`Key of ${role}`, address]),
    ...(endpoint ? [["Endpoint", endpoint]] : []),
    ...(publicUrl ? [["Public", publicUrl]] : []),
    ...(url && front?.console ? [["Console", url]] : []),
    ...(url
      ? [
          ["Health", `${url}/health`],
          ["Metrics", `${url}/metrics`],
        ]
      : []),
  ];
  return [`The node is up on chain ${chainId}. Ctrl-C stops it.`, ...table(rows, "  ")];
}
