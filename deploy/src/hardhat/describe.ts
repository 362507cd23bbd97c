import { formatEther, formatGwei } from "viem";
import type { DeployEvent } from "../deploy.ts";

const gas = (amount: bigint): string => `${amount.toLocaleString("en-US")} gas`.padStart(16);

function describePlan(
  { plan, cost, ensManager }: Extract<DeployEvent, { type: "planned" }>,
  coin: string,
): string[] {
  const { chainId, deployer, parentName, registrars, ens } = plan;
  const lines = [
    `Chain       ${chainId}`,
    `Deployer    ${deployer}, holding ${formatEther(cost.balance)} ${coin}`,
    `Names       *.${parentName}`,
    `Registrars  ${registrars.join(", ") || "anyone"} (who may mint; this cannot be changed)`,
    "",
  ];
  if (ens === "elsewhere") {
    lines.push(
      "This deployment does not use ENS, so wallets will not see these names. The SDK and the CLI will.",
      "",
    );
  }
  if (ensManager) {
    lines.push(`${ensManager} manages ${parentName}, so what it must sign is printed at the end.`, "");
  }
  if (cost.transactions.length === 0) return [...lines, "There is nothing to send."];
  return [
    ...lines,
    ...cost.transactions.map((it) => `${gas(it.gas)}  ${it.description}`),
    `${gas(cost.gas)}  in all: about ${formatEther(cost.wei)} ${coin} at ${formatGwei(cost.gasPrice)} gwei`,
    "",
  ];
}

export function describeEvent(event: DeployEvent, coin: string): string[] {
  switch (event.type) {
    case "planned":
      return describePlan(event, coin);
    case "waiting":
      return [`Waiting for the deployer's transaction with nonce ${event.nonce} to be mined…`];
    case "sent":
      return [`${gas(event.receipt.gasUsed)}  ${event.description}: ${event.receipt.transactionHash}`];
    case "unsigned":
      return [
        "",
        "Wallets will not see the names until these have been sent. Then deploy again, to check them.",
        ...event.changes.flatMap(({ description, from, to, data }) => [
          "",
          `To sign elsewhere: ${description}`,
          `  from  ${from}`,
          `  to    ${to}`,
          `  data  ${data}`,
        ]),
      ];
  }
}
