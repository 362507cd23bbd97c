import { Deployment, parse } from "@quorate/protocol";
import { checkDeployment, createChainClient } from "./chain/client.ts";
import type { Connection } from "./connection.ts";

/**
 * A connection from an RPC URL and a deployment's record, once the RPC has shown that it serves that chain.
 * With several URLs, calls fail over from one to the next.
 *
 * @example
 * import { readFileSync } from "node:fs";
 *
 * const connection = await connect({
 *   rpcUrl: ["https://rpc.example.com", "https://backup.example.com"],
 *   deployment: JSON.parse(readFileSync("deployment.json", "utf8")),
 * });
 */
export async function connect(options: {
  rpcUrl: string | readonly string[];
  deployment: unknown;
}): Promise<Connection> {
  const deployment = parse(Deployment, options.deployment, "deployment record");
  const client = createChainClient({ rpcUrl: options.rpcUrl, chainId: deployment.chainId, deployment });
  await checkDeployment({ client, deployment });
  return { client, deployment };
}
