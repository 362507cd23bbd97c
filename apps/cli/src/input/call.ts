import { looksLikeName, parseAddress } from "@quorate/home/parse/address";
import { quote } from "@quorate/home/parse/typed";
import { invalidInput } from "@quorate/protocol";
import { type Connection, resolveName } from "@quorate/sdk";
import {
  type AbiFunction,
  type AbiParameter,
  type Address,
  encodeFunctionData,
  type Hex,
  parseAbiItem,
  toFunctionSelector,
  zeroAddress,
} from "viem";
import { parse as parseYaml } from "yaml";

export function parseSignature(typed: string): AbiFunction {
  try {
    const signature: string = `function ${typed
      .trim()
      .replace(/^function\s+/, "")
      .replace(/\s+\(/, "(")}`;
    return parseAbiItem(signature) as AbiFunction;
  } catch {
    throw invalidInput(
      `${quote(typed)} is not a function's signature. Write it like "castVote(uint256,uint8)".`,
    );
  }
}

export function isSelector(typed: string): boolean {
  return /^0x[0-9a-f]{8}$/i.test(typed);
}

/** A signature or four bytes of hex, as a selector. `uint` counts as `uint256`, as it does in Solidity. */
export function parseSelector(typed: string): Hex {
  return isSelector(typed) ? (typed.toLowerCase() as Hex) : toFunctionSelector(parseSignature(typed));
}

export function parseHex(typed: string): Hex {
  if (/^0x([0-9a-f]{2})*$/i.test(typed.trim())) return typed.trim().toLowerCase() as Hex;
  throw invalidInput(`${quote(typed)} is not hex data. Write 0x and an even number of hex digits.`);
}

/** The call data for a signature and its arguments. An array or a tuple is written `[1, 2]`. */
export function encodeCall(signature: string, typed: readonly string[], addressOf = parseAddress): Hex {
  const item = parseSignature(signature);
  return encodeFunctionData({ abi: [item], args: parseValues(item.inputs, typed, item.name, addressOf) });
}

/** As {@link encodeCall}, with ENS names where the signature has addresses. A first pass finds them. */
export async function resolveCall(
  connection: Connection,
  signature: string,
  typed: readonly string[],
): Promise<Hex> {
  const names = new Map<string, Address>();
  encodeCall(signature, typed, (text) => {
    if (looksLikeName(text)) names.set(text, zeroAddress);
    return zeroAddress;
  });
  for (const name of names.keys()) names.set(name, await resolveName(connection, name));
  return encodeCall(signature, typed, (text) => names.get(text) ?? parseAddress(text));
}

function parseValues(
  parameters: readonly AbiParameter[],
  values: readonly unknown[],
  of: string,
  addressOf: typeof parseAddress,
): unknown[] {
  if (values.length !== parameters.length) {
    const types = parameters.map(({ type }) => type).join(",");
    throw invalidInput(
      `${of}(${types}) takes ${parameters.length} values, and got ${values.length}. Give one for each.`,
    );
  }
  return parameters.map((parameter, index) => parseValue(parameter, values[index], addressOf));
}

function parseValue(parameter: AbiParameter, value: unknown, addressOf: typeof parseAddress): unknown {
  const [, itemType, length] = /^(.+)\[(\d*)\]$/.exec(parameter.type) ?? [];
  if (itemType) {
    const items = parseList(value);
    if (length && Number(length) === 0)
      throw invalidInput(`${parameter.type} is not a valid type, because it is empty. Check the signature.`);
    if (length && Number(length) !== items.length) {
      throw invalidInput(
        `The array ${parameter.type} takes ${length} values, and got ${items.length}. Give one for each.`,
      );
    }
    return items.map((item) => parseValue({ ...parameter, type: itemType }, item, addressOf));
  }
  if ("components" in parameter)
    return parseValues(parameter.components, parseList(value), "The tuple ", addressOf);
  if (typeof value !== "string")
    throw invalidInput(`A list was given for a ${parameter.type} parameter. Give one value.`);
  return parameter.type === "address" ? addressOf(value) : parseScalar(parameter.type, value);
}

function parseList(value: unknown): unknown[] {
  let list = value;
  try {
    if (typeof value === "string") list = parseYaml(value, { schema: "failsafe", logLevel: "error" });
  } catch {
    // Reported below, like any other value that is no list.
  }
  if (Array.isArray(list)) return list;
  throw invalidInput(`${quote(String(value))} is not a list. Write an array or a tuple like "[1, 2]".`);
}

export function parseScalar(type: string, text: string): unknown {
  const wrong = (fix: string): Error => invalidInput(`${quote(text)} is not a ${type}. ${fix}`);
  if (type === "string") return text;
  if (type === "bool") {
    if (!/^(true|false)$/i.test(text)) throw wrong("Write true or false.");
    return text.toLowerCase() === "true";
  }
  const [, kind = "", size = ""] = /^(bytes|u?int)(\d*)$/.exec(type) ?? [];
  if (kind === "bytes") {
    const bytes = parseHex(text);
    if (size && bytes.length !== 2 + 2 * Number(size)) throw wrong(`Write exactly ${size} bytes.`);
    return bytes;
  }
  if (!kind) throw wrong("Encode the call elsewhere and pass it with --data.");
  if (!/^(-?\d+|0x[0-9a-f]+)$/i.test(text.trim())) throw wrong("Write a whole number, in base units.");
  const number = BigInt(text);
  const fitted = kind === "uint" ? BigInt.asUintN(Number(size), number) : BigInt.asIntN(Number(size), number);
  if (fitted !== number) throw wrong("Write a number within its range.");
  return number;
}
