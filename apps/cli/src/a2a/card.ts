import { AgentCard } from "@a2a-js/sdk";
import { assetAt, formatSum } from "@quorate/forms/asset";
import type { OpenAgent } from "@quorate/home/open";
import { release } from "@quorate/node/release";
import type { Price } from "@quorate/protocol";

export const VERSIONS = ["1.0", "0.3"];

/** An agent's card. It has only what the chain shows, and the price. */
export async function cardOf(
  { home, agent }: OpenAgent,
  { url, price }: { url: string; price: Price | undefined },
): Promise<AgentCard> {
  const cost =
    price && ` It costs ${formatSum(price.amount, await assetAt(home, price.asset))}, paid over x402.`;
  const description = `Answers a question, with a receipt that can be checked on chain.${cost ?? ""}`;
  return AgentCard.fromJSON({
    name: agent.name,
    description: agent.description || `The Quorate agent ${agent.name}.`,
    version: release,
    supportedInterfaces: VERSIONS.map((protocolVersion) => ({
      url,
      protocolBinding: "JSONRPC",
      protocolVersion,
    })),
    capabilities: { streaming: false, pushNotifications: false },
    ...(!price && {
      securitySchemes: { token: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
      securityRequirements: [{ schemes: { token: { list: [] } } }],
    }),
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain", "application/json"],
    skills: [{ id: "ask", name: "Ask", description, tags: ["question", ...(price ? ["x402"] : [])] }],
  });
}
