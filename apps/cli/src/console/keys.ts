// The local network's people as wallets. Their keys stay in this process, and do only what the page has a button for.

import { localRoutes } from "@quorate/console/api";
import { agentRegistryAbi, decisionsAbi, mandatesAbi, sourceGrantsAbi } from "@quorate/contracts";
import { Action, type Deployment, domainOf, paymentOf, QuorateError } from "@quorate/protocol";
import { type Connection, listAgents, sendTransaction } from "@quorate/sdk";
import { type Address, getAbiItem, type Hash, type Hex, type LocalAccount, toFunctionSelector } from "viem";
import { answer, type Call } from "./calls.ts";

const signable = new Map<string, Parameters<typeof domainOf>[1]>([
  ["Access", "Committees"],
  ["Request", "InteractionLedger"],
  ["Confirmation", "Decisions"],
]);

const sendable = [
  ["Decisions", getAbiItem({ abi: decisionsAbi, name: "confirm" }), "confirm the decision"],
  ["Decisions", getAbiItem({ abi: decisionsAbi, name: "cancel" }), "cancel the decision"],
  ["Decisions", getAbiItem({ abi: decisionsAbi, name: "execute" }), "execute the decision"],
  ["Mandates", getAbiItem({ abi: mandatesAbi, name: "approveRun" }), "approve the run"],
  ["Decisions", getAbiItem({ abi: decisionsAbi, name: "setPolicy" }), "set the policy"],
  ["AgentRegistry", getAbiItem({ abi: agentRegistryAbi, name: "pause" }), "pause the agent"],
  ["AgentRegistry", getAbiItem({ abi: agentRegistryAbi, name: "resume" }), "resume the agent"],
  ["Mandates", getAbiItem({ abi: mandatesAbi, name: "grant" }), "grant the mandate"],
  ["Mandates", getAbiItem({ abi: mandatesAbi, name: "revoke" }), "revoke the mandate"],
  ["SourceGrants", getAbiItem({ abi: sourceGrantsAbi, name: "revoke" }), "revoke the grant"],
] as const;

/** A token's `approve` or `increaseAllowance` for `Mandates`, which takes only what a mandate lets it. */
function isAllowance({ contracts: { Mandates } }: Deployment, data: Hex): boolean {
  return new RegExp(`^0x(095ea7b3|39509351)0{24}${Mandates?.slice(2)}[\\da-f]{64}$`, "i").test(data);
}

/** A plain payment into an agent's wallet. */
async function isFunding(
  connection: Connection,
  call: { to: Address; data: Hex; value: bigint },
): Promise<boolean> {
  const payment = paymentOf(Action.parse({ target: call.to, data: call.data, value: call.value }));
  return (
    payment !== undefined && (await listAgents(connection)).some(({ account }) => account === payment.payee)
  );
}

function notForConsole(): QuorateError {
  return new QuorateError(
    "forbidden",
    "The console does not use a local key for that. Use the quorate command.",
  );
}

export function requirePerson(accounts: readonly LocalAccount[], address: Address): LocalAccount {
  const account = accounts.find((it) => it.address === address);
  if (account) return account;
  throw new QuorateError("forbidden", `${address} is not one of this network's people. Reload the page.`);
}

export function keyCalls(connection: Connection, accounts: readonly LocalAccount[]): Call[] {
  const { deployment } = connection;
  return [
    answer(localRoutes.sign, async ({ from, typedData }) => {
      const { primaryType, message, domain: asked } = typedData;
      const contract = signable.get(primaryType);
      const domain = contract && domainOf(deployment, contract);
      if (!domain || domain.chainId !== asked.chainId || domain.verifyingContract !== asked.verifyingContract)
        throw notForConsole();
      // The domain's type follows from the domain, and is not the caller's to choose.
      const { EIP712Domain: _, ...types } = typedData.types;
      const account = requirePerson(accounts, from);
      return { signature: await account.signTypedData({ domain, types, primaryType, message }) };
    }),

    answer(localRoutes.send, async ({ from, to, data, value = 0n }) => {
      const send = async (description: string): Promise<{ hash: Hash }> => {
        const receipt = await sendTransaction(connection, requirePerson(accounts, from), {
          to,
          data,
          value,
          description,
        });
        return { hash: receipt.transactionHash };
      };
      if (await isFunding(connection, { to, data, value })) return send("fund the agent");
      const [, , listed] =
        sendable.find(
          ([contract, item]) =>
            to === deployment.contracts[contract] && data.startsWith(toFunctionSelector(item)),
        ) ?? [];
      const description =
        listed ?? (isAllowance(deployment, data) && "set the allowance of the Mandates contract");
      if (!description || value > 0n) throw notForConsole();
      return send(description);
    }),
  ];
}
