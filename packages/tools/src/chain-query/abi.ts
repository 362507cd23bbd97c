import { type Json, schema, stringify } from "@quorate/protocol";
import { clip, quote } from "@quorate/sdk/internal";
import { type AbiEvent, type AbiFunction, type AbiParameter, encodeAbiParameters, parseAbiItem } from "viem";
import { Mistake } from "./query.ts";

type Items = { function: AbiFunction; event: AbiEvent };

const examples = {
  function: "balanceOf(address) returns (uint256)",
  event: "Transfer(address indexed from, address indexed to, uint256 value)",
};

/** Reads a Solidity signature, with or without its keyword. */
export function parseSignature<Type extends keyof Items>(type: Type, signature: string): Items[Type] {
  const bare = signature
    .replace(/^\s*(function|event)\s/, "")
    .replace(/\s+/g, " ")
    .replace(/;\s?$/, "")
    .trim();
  // Solidity has no such type, and any number of them decode from no bytes at all.
  if (/\[0+\]|[(,] ?\( ?\)/.test(bare)) {
    throw new Mistake("invalid_input", "The signature has an empty array or tuple type. Check it.");
  }
  try {
    return parseAbiItem(`${type} ${bare}` as string) as Items[Type];
  } catch {
    throw new Mistake("invalid_input", `The signature cannot be read. Write it like "${examples[type]}".`);
  }
}

/** Turns a model's JSON into an ABI value. It refuses whatever would have to be rounded or guessed. */
export function toAbiValue(parameter: AbiParameter, value: unknown, index: number): unknown {
  try {
    const converted = convert(parameter, value);
    encodeAbiParameters([parameter], [converted]);
    return converted;
  } catch {
    const given = quote(clip(typeof value === "string" ? value : stringify(value), 100));
    const fix = parameter.type.includes("int") ? "Write whole numbers as decimal strings." : "Correct it.";
    throw new Mistake(
      "invalid_input",
      `Argument ${index + 1}, ${given}, is not a valid ${parameter.type}. ${fix}`,
    );
  }
}

/** A decoded value as JSON, with every number a decimal string, whatever its width. */
export function fromAbiValue(value: unknown): Json {
  if (typeof value === "bigint" || typeof value === "number") return value.toString();
  if (Array.isArray(value)) return value.map(fromAbiValue);
  if (typeof value !== "object" || value === null) return value as Json;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, fromAbiValue(field)]));
}

function convert(parameter: AbiParameter, value: unknown): unknown {
  const { type } = parameter;
  const element = /^(.*)\[\d*\]$/.exec(type)?.[1];
  if (element) return (value as unknown[]).map((item) => convert({ ...parameter, type: element }, item));
  if ("components" in parameter) {
    const { components } = parameter;
    const fields = value as Record<string, unknown>;
    if (Object.keys(fields).length !== components.length) throw new TypeError("wrong number of fields");
    return components.map((field, index) =>
      convert(field, fields[Array.isArray(value) ? index : `${field.name}`]),
    );
  }
  if (/^u?int/.test(type)) {
    const isExact =
      typeof value === "string" ? /^(-?\d+|0x[0-9a-f]+)$/i.test(value) : Number.isSafeInteger(value);
    if (!isExact) throw new TypeError("not a whole number");
    return BigInt(value as string | number);
  }
  if (type === "bool") return value === "true" || value === "false" ? value === "true" : value;
  if (type.startsWith("bytes")) return schema.hex.parse(value);
  if (typeof value !== "string") throw new TypeError("not a string");
  return value;
}
