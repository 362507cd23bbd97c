import { createRequire } from "node:module";
import { type Abi, concat, encodeFunctionData, type Hash, type Hex, zeroAddress } from "viem";
import type { BenchChain } from "./chain.ts";
import type { Payer } from "./payments.ts";
import { accountOf } from "./seeded.ts";

type Artifact = { abi: Abi; bytecode: Hex };

const load = createRequire(import.meta.url);
const artifacts = "@safe-global/safe-smart-account/build/artifacts/contracts";
const safe: Artifact = load(`${artifacts}/Safe.sol/Safe.json`);
const proxy: Artifact = load(`${artifacts}/proxies/SafeProxy.sol/SafeProxy.json`);

export const safeVersion: string = load("@safe-global/safe-smart-account/package.json").version;

/** A 3-of-5 Safe at its cheapest: the plain singleton behind a proxy, with no guard, module or refund. */
export async function createSafePayer(chain: BenchChain): Promise<Payer> {
  const { abi } = safe;
  // Safe takes signatures in ascending order of their signers.
  const owners = Array.from({ length: 5 }, (_, index) => accountOf(`owner ${index}`)).sort((a, b) =>
    Number(BigInt(a.address) - BigInt(b.address)),
  );
  const address = await chain.deployContract({ ...proxy, args: [await chain.deployContract(safe)] });
  const send = (functionName: string, args: unknown[]): ReturnType<BenchChain["send"]> =>
    chain.send({ to: address, data: encodeFunctionData({ abi, functionName, args }) });
  const addresses = owners.map((owner) => owner.address);
  await send("setup", [addresses, 3, zeroAddress, "0x", zeroAddress, zeroAddress, 0, zeroAddress]);

  return {
    address,
    async pay({ to, data }, nonce) {
      const fields = [to, 0, data, 0, 0, 0, 0, zeroAddress, zeroAddress];
      const read = { address, abi, functionName: "getTransactionHash", args: [...fields, nonce] };
      const hash = (await chain.connection.client.readContract(read)) as Hash;
      const signatures = await Promise.all(owners.slice(0, 3).map((owner) => owner.sign({ hash })));
      return send("execTransaction", [...fields, concat(signatures)]);
    },
  };
}
