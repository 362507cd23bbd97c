import { QuorateError } from "@quorate/protocol";
import {
  type Address,
  encodeFunctionData,
  labelhash,
  maxUint64,
  type PublicClient,
  parseAbi,
  zeroAddress,
} from "viem";
import { type EnsChange, hasResolver, ifAnswered, notRegistered, type ParentOptions } from "./change.ts";

// In ENS v2 a name's subnames are the labels of a registry of its own, and roles say who may change them.

const abi = parseAbi([
  "struct State { uint8 status; uint64 expiry; address latestOwner; uint256 tokenId; uint256 resource; }",
  "function getState(uint256 anyId) view returns (State)",
  "function getResolver(string label) view returns (address)",
  "function getSubregistry(string label) view returns (address)",
  "function hasRoles(uint256 anyId, uint256 roleBitmap, address account) view returns (bool)",
  "function hasRootRoles(uint256 roleBitmap, address account) view returns (bool)",
  "function setResolver(uint256 anyId, address resolver)",
  "function setSubregistry(uint256 anyId, address registry)",
  "function register(string label, address owner, address registry, address resolver, uint256 roleBitmap, uint64 expiry)",
  "function initialize(address rootAccount, uint256 roleBitmap)",
  "function deployProxy(address implementation, uint256 salt, bytes data) returns (address)",
]);

/** ENS's `VerifiableFactory` and `UserRegistryImpl`, from docs/addresses in ensdomains/contracts-v2. */
export const SUBREGISTRY_MAKERS: Record<number, { factory: Address; implementation: Address }> = {
  11155111: {
    factory: "0x10dc6333cdfe1fcef624c6e0a8221b91804cd7ef",
    implementation: "0x624a25d67b59d587752ebec8dded8827dae52050",
  },
};

/** Above what a proxy's code and its first roles take. */
const SUBREGISTRY_SLOTS = 32;

const STATUSES = ["available", "reserved", "registered"] as const;

const REGISTRAR = 1n;
const SET_SUBREGISTRY = 1n << 20n;
const SET_RESOLVER = 1n << 24n;
const CAN_TRANSFER = 1n << 28n;
const ALL_ROLES = BigInt(`0x${"1".repeat(64)}`);

/** What the owner of a `.eth` name gets. The upper half holds the right to grant each role. */
const OWNER_ROLES =
  SET_SUBREGISTRY | SET_RESOLVER | ((SET_SUBREGISTRY | SET_RESOLVER | CAN_TRANSFER) << 128n);

/** A name, and the registry that holds its label. */
type Place = { name: string; label: string; id: bigint; registry: Address };
type Entry = Place & { status: (typeof STATUSES)[number] | undefined; owner: Address; resolver: Address };

/**
 * The changes under ENS v2, or `undefined` if it has only reserved the name, which then still lives in v1.
 * They end with the resolver on the parent, or on the first name that is missing on the way down to it: a
 * resolver answers for all names below that have none (ENSIP-10).
 *
 * @param registries The registry of the parent name and of each name above it, zero where there is none.
 */
export async function changesInV2(
  client: PublicClient,
  { chainId, parentName, deployer, replaceResolver }: ParentOptions,
  resolver: Address,
  registries: readonly Address[],
): Promise<EnsChange[] | undefined> {
  const labels = parentName.split(".");
  const levelOfEthName = labels.length - 2;
  const entryAt = (level: number): Promise<Entry> =>
    readEntry(client, placeOf(labels.slice(level), registries[level + 1] as Address));

  // The deepest name that a registry could hold. The parent is level 0.
  const level = registries.slice(1).findIndex((it) => it !== zeroAddress);
  if (level > levelOfEthName) throw notRegistered(parentName);
  const entry = await entryAt(level);
  if (entry.resolver === resolver) return [];
  const registry = { address: entry.registry, abi };

  if (entry.status !== "registered") {
    if (level === levelOfEthName && entry.status === "reserved") return undefined;
    if (level === levelOfEthName) throw notRegistered(parentName);
    const { owner } = await entryAt(level + 1);
    const may = await client.readContract({
      ...registry,
      functionName: "hasRootRoles",
      args: [REGISTRAR, deployer],
    });
    return [{ ...register(client, entry, owner, resolver), from: may ? deployer : owner }];
  }

  if (level > 0) {
    const { address, changes } = await giveSubregistry(client, chainId, entry);
    return [...changes, register(client, placeOf(labels.slice(level - 1), address), entry.owner, resolver)];
  }

  if (entry.resolver !== zeroAddress && !replaceResolver) throw hasResolver(parentName, entry.resolver);
  const may = await client.readContract({
    ...registry,
    functionName: "hasRoles",
    args: [entry.id, SET_RESOLVER, deployer],
  });
  return [
    {
      description: `set the resolver of ${parentName}`,
      from: may ? deployer : entry.owner,
      to: entry.registry,
      data: encodeFunctionData({ abi, functionName: "setResolver", args: [entry.id, resolver] }),
    },
  ];
}

function placeOf(labels: string[], registry: Address): Place {
  const [label = ""] = labels;
  return { name: labels.join("."), label, id: BigInt(labelhash(label)), registry };
}

function readLink(
  client: PublicClient,
  functionName: "getResolver" | "getSubregistry",
  place: Place,
): Promise<Address> {
  return client.readContract({ address: place.registry, abi, functionName, args: [place.label] });
}

async function readEntry(client: PublicClient, place: Place): Promise<Entry> {
  const [{ status, latestOwner: owner }, resolver] = await Promise.all([
    client.readContract({ address: place.registry, abi, functionName: "getState", args: [place.id] }),
    readLink(client, "getResolver", place),
  ]);
  return { ...place, status: STATUSES[status], owner, resolver };
}

function register(client: PublicClient, place: Place, owner: Address, resolver: Address): EnsChange {
  // It stops resolving when the name above it expires, so it needs no expiry of its own.
  const args = [place.label, owner, zeroAddress, resolver, OWNER_ROLES, maxUint64] as const;
  return {
    description: `create the name ${place.name}`,
    from: owner,
    to: place.registry,
    data: encodeFunctionData({ abi, functionName: "register", args }),
    isDone: async () => (await readLink(client, "getResolver", place)) === resolver,
  };
}

/** Gives a name ENS's usual registry for subnames, in which its owner holds every role. */
async function giveSubregistry(
  client: PublicClient,
  chainId: number,
  entry: Entry,
): Promise<{ address: Address; changes: EnsChange[] }> {
  const { name, id, owner: from } = entry;
  const { factory = zeroAddress, implementation = zeroAddress } = SUBREGISTRY_MAKERS[chainId] ?? {};
  // The factory takes a salt once, and an interrupted run may have left a registry that nothing points to.
  const { number: salt } = await client.getBlock();
  const setUp = encodeFunctionData({ abi, functionName: "initialize", args: [from, ALL_ROLES] });
  const call = { abi, functionName: "deployProxy", args: [implementation, salt, setUp] } as const;
  const simulation = await ifAnswered(client.simulateContract({ ...call, address: factory, account: from }));
  if (!simulation) {
    throw new QuorateError(
      "conflict",
      `${name} has no subregistry, and ENS's factory would not make one. Create any subname of it in the ENS app and deploy again, or pass --no-ens.`,
    );
  }
  const address = simulation.result;
  const changes = [
    {
      description: `create a subregistry for ${name}`,
      from,
      to: factory,
      data: encodeFunctionData(call),
      slots: SUBREGISTRY_SLOTS,
      isDone: async () => (await client.getCode({ address })) !== undefined,
    },
    {
      description: `set the subregistry of ${name}`,
      from,
      to: entry.registry,
      data: encodeFunctionData({ abi, functionName: "setSubregistry", args: [id, address] }),
      isDone: async () => (await readLink(client, "getSubregistry", entry)) === address,
    },
  ];
  return { address, changes };
}
