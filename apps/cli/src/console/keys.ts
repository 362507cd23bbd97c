// The local network's people as wallets. Their keys stay in this process, and do only what the page has a button for.

import { localRoutes } from "@quorate/console/api";
import { decisionsAbi, mandatesAbi, sourceGrantsAbi } from "@quorate/contracts";
import { type Deployment, domainOf, QuorateError } from "@quorate/protocol";
import { type Connection, sendTransaction } from "@quorate/sdk";
import { type Address, getAbiItem, type Hex, type LocalAccount, toFunctionSelector } from "viem";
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
  ["SourceGrants", getAbiItem({ abi: sourceGrantsAbi, name: "revoke" }), "revoke the grant"],
] as const;

/** A token's `approve` or `increaseAllowance` for `Mandates`, which takes only what a mandate lets it. */
function isAllowance({ contracts: { Mandates } }: Deployment, data: Hex): boolean {
  return new RegExp(`^0x(095ea7b3|39509351)0{24}${Mandates?.slice(2)}[\\da-f]{64}$`, "i").test(data);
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

    answer(localRoutes.send, async ({ from, to, data }) => {
      const [, , listed] =
        sendable.find(
          ([contract, item]) =>
            to === deployment.contracts[contract] && data.startsWith(toFunctionSelector(item)),
        ) ?? [];
      const description =
        listed ?? (isAllowance(deployment, data) && "set the allowance of the Mandates contract");
      if (!description) throw notForConsole();
      const transaction = { to, data, value: 0n, description };
      const receipt = await sendTransaction(connection, requirePerson(accounts, from), transaction);
      return { hash: receipt.transactionHash };
    }),
  ];
}
