import {
  type Abi,
  type Address,
  concat,
  encodeFunctionData,
  type Hex,
  pad,
  parseAbi,
  stringToHex,
  toFunctionSelector,
} from "viem";
import { generatePrivateKey, privateKeyToAddress } from "viem/accounts";
import { setCode } from "viem/actions";
import type { SafeHost, TestSafe } from "./safe.ts";

export type TestRoles = {
  address: Address;
  /** Has the Safe give `member` a role that may call the token's `transfer`. */
  allowTransfers(grant: { role: string; member: Address; token: Address }): Promise<void>;
};

/** Zodiac Roles from its makers' bytecode, as a module of `safe`, which owns it. It needs anvil. */
export async function deployRoles(host: SafeHost, safe: TestSafe): Promise<TestRoles> {
  const { Integrity__factory, Packer__factory, Roles__factory } = await import("zodiac-roles-sdk/typechain");
  const library = ({ bytecode }: { bytecode: string }): Promise<Address> =>
    host.deployContract({ abi: [], bytecode: bytecode as Hex });
  const creation = Roles__factory.linkBytecode({
    "contracts/Integrity.sol:Integrity": await library(Integrity__factory),
    "contracts/packers/Packer.sol:Packer": await library(Packer__factory),
  });
  // The package's build is over the limit on a contract's size, so its code is put in place and then set up.
  const address = privateKeyToAddress(generatePrivateKey());
  const bytecode: Hex = `0x${creation.slice(creation.indexOf("f3fe6080") + 4)}`;
  await setCode({ ...host.client, mode: "anvil" } as never, { address, bytecode });

  const call = (functionName: string, ...args: unknown[]): { to: Address; data: Hex } => ({
    to: address,
    data: encodeFunctionData({ abi: Roles__factory.abi as Abi, functionName, args }),
  });
  await host.send(call("setUp", concat(Array(3).fill(pad(safe.address)))));
  const enable = encodeFunctionData({ abi: parseAbi(["function enableModule(address)"]), args: [address] });
  await safe.execute({ to: safe.address, data: enable });
  return {
    address,
    async allowTransfers({ role, member, token }) {
      const key = stringToHex(role, { size: 32 });
      await safe.execute([
        call("assignRoles", member, [key], [true]),
        call("scopeTarget", key, token),
        call("allowFunction", key, token, toFunctionSelector("transfer(address,uint256)"), 0),
      ]);
    },
  };
}
