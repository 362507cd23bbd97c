import canonicalize from "canonicalize";
import { bytesToHex, type Hash } from "viem";
import type { z } from "zod";
import { sha256Text } from "#digests";
import type { Json } from "./primitives.ts";

const utf8 = new TextEncoder();

/** JSON in which each `bigint` is a decimal string, as the schemas read it back. */
export function stringify(value: unknown): string {
  try {
    // Most values hold none, and a replacer makes this several times slower.
    return JSON.stringify(value);
  } catch {
    return JSON.stringify(value, (_key, item) => (typeof item === "bigint" ? item.toString() : item));
  }
}

/** Reads stored JSON back, or gives `undefined` if it is absent or damaged. */
export function readJson<Schema extends z.ZodType>(
  schema: Schema,
  text: string | null | undefined,
): z.output<Schema> | undefined {
  try {
    return schema.safeParse(JSON.parse(text ?? "")).data;
  } catch {
    return undefined;
  }
}

/** `value` as it would arrive over the wire. */
export function toJson(value: unknown): Json {
  return JSON.parse(stringify(value));
}

/** The one spelling of `value` (RFC 8785). */
export function canonicalJson(value: unknown): string {
  return canonicalize(toJson(value)) as string;
}

/** Whether two values are the same on the wire. */
export function sameJson(a: unknown, b: unknown): boolean {
  return stringify(a) === stringify(b) || canonicalJson(a ?? null) === canonicalJson(b ?? null);
}

/** A header is hashed at every step. Its JSON is compared each time, so a changed object is never mistaken. */
const hashes = new WeakMap<object, { tag: string; json: string; hash: Hash }>();

/** The SHA-256 of `value` under a tag, so that no hash of one kind of thing can pass for another kind's. */
export function hashJson(tag: string, value: unknown): Hash {
  const json = stringify(value);
  const key = Object(value);
  const known = hashes.get(key);
  if (known?.tag === tag && known.json === json) return known.hash;
  const hash = sha256Text(`quorate/${tag}/1\n${canonicalize(JSON.parse(json))}`);
  if (!Array.isArray(value)) hashes.set(key, { tag, json, hash });
  return hash;
}

/** A token is four bytes of UTF-8, so that every node counts alike whatever its model. */
export function countTokens(text: string): number {
  return Math.ceil(utf8.encode(text).length / 4);
}

/** 32 random bytes, for a salt or a nonce. */
export function randomHash(): Hash {
  return bytesToHex(crypto.getRandomValues(new Uint8Array(32)));
}
