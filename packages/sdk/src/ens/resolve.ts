import { QuorateError } from "@quorate/protocol";
import {
  type Address,
  bytesToHex,
  decodeFunctionResult,
  encodeFunctionData,
  getAddress,
  type Hex,
  parseAbi,
  toFunctionSelector,
  zeroAddress,
} from "viem";
import { namehash, normalize, packetToBytes } from "viem/ens";
import { resolveAgent } from "../chain/agents.ts";
import { call, noContractAt } from "../chain/rpc.ts";
import type { Connection } from "../connection.ts";

const abi = parseAbi([
  "function resolve(bytes name, bytes data) view returns (bytes, address)",
  "function addr(bytes32 node) view returns (address)",
]);

const OFFCHAIN_LOOKUP = toFunctionSelector("OffchainLookup(address,string[],bytes,bytes4,bytes)");

/**
 * The address behind an ENS name. An agent's name is read from the registry, so it resolves where ENS is on
 * another chain, and whatever the parent name's manager does. Any other name needs ENS on this chain.
 *
 * @example
 * const account = await resolveName(connection, "treasury.agents.example.eth");
 */
export async function resolveName(connection: Connection, typed: string): Promise<Address> {
  const name = normalized(typed);
  const { parentName, contracts, chainId } = connection.deployment;
  if (name.slice(name.indexOf(".") + 1) === parentName) return (await resolveAgent(connection, name)).account;

  const to = contracts.ensUniversalResolver;
  if (!to) {
    throw new QuorateError(
      "not_found",
      `ENS is not on chain ${chainId}, so only names under ${parentName} resolve. Give the address of ${name}.`,
    );
  }
  const question = encodeFunctionData({ abi, functionName: "addr", args: [namehash(name)] });
  const args = [bytesToHex(packetToBytes(name)), question] as const;
  const { reverted, data } = await call(connection, {
    to,
    data: encodeFunctionData({ abi, functionName: "resolve", args }),
  });
  // Following it would fetch a URL that the name's holder chose.
  if (reverted && data.startsWith(OFFCHAIN_LOOKUP)) {
    throw new QuorateError("refused", `The address of ${name} is kept off chain. Give the address itself.`);
  }
  if (!reverted && data === "0x") throw noContractAt(to);
  const address = reverted ? undefined : addressIn(data);
  if (address && address !== zeroAddress) return address;
  throw new QuorateError("not_found", `${name} has no address in ENS. Check the name, or give an address.`);
}

/** A resolver is anyone's code, so its answer may be anything. */
function addressIn(data: Hex): Address | undefined {
  const [answer] = decodeFunctionResult({ abi, functionName: "resolve", data });
  return /^0x0{24}[0-9a-f]{40}$/i.test(answer) ? getAddress(`0x${answer.slice(-40)}`) : undefined;
}

function normalized(typed: string): string {
  try {
    if (typed.trim()) return normalize(typed.trim());
  } catch {
    // Reported below, like an empty name.
  }
  throw new QuorateError(
    "invalid_input",
    `${JSON.stringify(typed.slice(0, 100))} is not a valid ENS name. Check it for stray characters.`,
  );
}
