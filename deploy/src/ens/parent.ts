import { QuorateError } from "@quorate/protocol";
import { type Address, encodeFunctionData, namehash, type PublicClient, parseAbi } from "viem";
import { type EnsChange, ifAnswered, type ParentOptions, toDns } from "./change.ts";
import { changesInV1 } from "./v1.ts";
import { changesInV2 } from "./v2.ts";

const abi = parseAbi([
  "function findRegistries(bytes name) view returns (address[])",
  "function resolve(bytes name, bytes data) view returns (bytes, address)",
  "function getResolver(bytes name) view returns (address, bool)",
  "function addr(bytes32 node) view returns (address)",
]);

/**
 * What it takes, in order, for names under the parent to reach `resolver`. Nothing once they do. Wallets ask
 * the universal resolver, which keeps its address from v1 to v2, so it decides which version is in use.
 */
export async function changesFor(
  client: PublicClient,
  options: ParentOptions,
  resolver: Address,
): Promise<EnsChange[]> {
  const address = options.ens.universalResolver;
  if (!(await client.getCode({ address }))) {
    throw new QuorateError(
      "not_found",
      `This chain has no ENS at ${address}. Check the RPC, or pass --no-ens.`,
    );
  }
  const args = [toDns(options.parentName)] as const;
  const registries = await ifAnswered(
    client.readContract({ address, abi, functionName: "findRegistries", args }),
  );
  const changes = registries && (await changesInV2(client, options, resolver, registries));
  return changes ?? changesInV1(client, options, resolver);
}

/** Resolves a name as a wallet would, and gives the resolver that answered, if any did. */
export async function whoResolves(
  client: PublicClient,
  universalResolver: Address,
  name: string,
): Promise<Address | undefined> {
  const question = encodeFunctionData({ abi, functionName: "addr", args: [namehash(name)] });
  const args = [toDns(name), question] as const;
  const [, address] =
    (await ifAnswered(
      client.readContract({ address: universalResolver, abi, functionName: "resolve", args }),
    )) ?? [];
  if (!address) return undefined;
  // v2 reaches a name that is still in v1 through a mirror, which says whom it asks.
  const mirrored = await ifAnswered(
    client.readContract({ address, abi, functionName: "getResolver", args: [args[0]] }),
  );
  return mirrored?.[0] ?? address;
}
