import { type Transaction, toSafeBatch } from "@quorate/sdk";
import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Address } from "viem";
import { useNetwork } from "../data/network.ts";
import { download } from "./download.ts";
import { Failure } from "./states.tsx";

/** EIP-7702 gives code to an account that still has a key. */
const DELEGATED = "0xef0100";

/** Whether `address` is a contract, as a Safe is, and so has no key to sign with. Undefined until that is known. */
export function useIsContract(address: Address | undefined): boolean | undefined {
  const { client } = useNetwork().connection;
  return useQuery({
    queryKey: ["is contract", address],
    async queryFn() {
      const code = address && (await client.getCode({ address }));
      return code !== undefined && !code.startsWith(DELEGATED);
    },
  }).data;
}

/**
 * Offers `transactions` as a file for the Transaction Builder of `safe`. `terms` says what they do, in words that the
 * page has shown, and goes in the file. Whoever gets the file can read them.
 */
export function SafeFile(props: {
  safe: Address;
  transactions: readonly Transaction[];
  terms: readonly string[];
  /** The file's name, without its ending. */
  name: string;
  /** Runs before the file is made, and may refuse. */
  before?: (() => Promise<void>) | undefined;
}): ReactNode {
  const { safe, transactions, terms, name, before } = props;
  const { chainId } = useNetwork().site.deployment;
  const saving = useMutation({
    async mutationFn() {
      await before?.();
      const batch = toSafeBatch({ chainId, safe, transactions, description: terms.join("\n") });
      download(`${name}.json`, "application/json", `${JSON.stringify(batch, null, 2)}\n`);
    },
  });
  return (
    <div className="note">
      <p role="status">
        {saving.isSuccess
          ? "Saved. Nothing changes until the Safe has run it. "
          : "A Safe signs in its own app. "}
        Import the file in the Transaction Builder of <code>{safe}</code>, on chain {chainId}.
      </p>
      <button type="button" className="primary" onClick={() => saving.mutate()}>
        Download the Safe's file
      </button>
      {saving.error && <Failure error={saving.error} />}
    </div>
  );
}
