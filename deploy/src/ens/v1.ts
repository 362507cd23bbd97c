import {
  type Address,
  encodeFunctionData,
  type Hex,
  labelhash,
  namehash,
  type PublicClient,
  parseAbi,
  zeroAddress,
  zeroHash,
} from "viem";
import type { Ens } from "../plan.ts";
import { type EnsChange, hasResolver, notRegistered, type ParentOptions } from "./change.ts";

const abi = parseAbi([
  "function owner(bytes32 node) view returns (address)",
  "function resolver(bytes32 node) view returns (address)",
  "function ownerOf(uint256 node) view returns (address)",
  "function setSubnodeOwner(bytes32 node, bytes32 label, address owner)",
]);

/** What it takes, in order, for the parent name to exist and have `resolver`. Nothing once it does. */
export async function changesInV1(
  client: PublicClient,
  { ens, parentName, deployer, replaceResolver }: ParentOptions,
  resolver: Address,
): Promise<EnsChange[]> {
  const args = [namehash(parentName)] as const;
  const current = await client.readContract({ address: ens.registry, abi, functionName: "resolver", args });
  if (current === resolver) return [];
  if (current !== zeroAddress && !replaceResolver) throw hasResolver(parentName, current);

  const { from, contract, missing } = await findManager(client, ens, parentName);
  if (from !== deployer && missing.some((name) => name.split(".").length <= 2))
    throw notRegistered(parentName);

  // ensjs is slow to load, and most runs end above.
  const { createSubname, setResolver } = await import("@ensdomains/ensjs/wallet");
  // It reads nothing of a wallet but these addresses.
  const contracts = { ensRegistry: { address: ens.registry }, ensNameWrapper: { address: ens.nameWrapper } };
  const wallet = { chain: { contracts } } as never;
  if (missing.length === 0) {
    const call = setResolver.makeFunctionData(wallet, {
      name: parentName,
      contract,
      resolverAddress: resolver,
    });
    return [{ description: `set the resolver of ${parentName}`, from, ...call }];
  }
  return missing.map((name) => {
    const resolverAddress = name === parentName ? resolver : zeroAddress;
    const call = name.includes(".")
      ? createSubname.makeFunctionData(wallet, { name, contract, owner: from, resolverAddress })
      : topLevelName(ens, name, from);
    return { description: `create the name ${name}`, from, ...call };
  });
}

/** Who manages `name`, or else its nearest ancestor that exists, and the names to create on the way down. */
async function findManager(
  client: PublicClient,
  ens: Ens,
  name: string,
): Promise<{ from: Address; contract: "registry" | "nameWrapper"; missing: string[] }> {
  const node = namehash(name);
  const owner = await client.readContract({
    address: ens.registry,
    abi,
    functionName: "owner",
    args: [node],
  });
  const contract = owner === ens.nameWrapper ? "nameWrapper" : "registry";
  const from =
    contract === "registry"
      ? owner
      : await client.readContract({ address: owner, abi, functionName: "ownerOf", args: [BigInt(node)] });
  if (from !== zeroAddress || name === "") return { from, contract, missing: [] };
  const above = await findManager(client, ens, name.split(".").slice(1).join("."));
  return { ...above, missing: [...above.missing, name] };
}

/** Only a local chain lacks its top-level name, and ensjs will not create one. */
function topLevelName({ registry }: Ens, name: string, owner: Address): { to: Address; data: Hex } {
  const args = [zeroHash, labelhash(name), owner] as const;
  return { to: registry, data: encodeFunctionData({ abi, functionName: "setSubnodeOwner", args }) };
}
