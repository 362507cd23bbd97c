import { type Hex, hexToString, size, stringToHex } from "viem";
import { z } from "zod";
import { canonicalJson, readJson } from "../base/encoding.ts";
import { InteractionRecord } from "./record.ts";

/** Nodes refuse a transaction over 128 KiB, and a verdict's action may take 32 KiB of that. */
const MAX_PUBLICATION_BYTES = 88 * 1_024;

const Publication = z.strictObject({ version: z.literal(1), records: z.array(InteractionRecord) });

/** What a public agent's commit puts on chain: its records, whole, as JSON. */
export function encodePublication(records: readonly InteractionRecord[]): Hex {
  return stringToHex(canonicalJson({ version: 1, records }));
}

/** The records in a publication. They are not yet checked against their hashes. */
export function decodePublication(publication: Hex): InteractionRecord[] {
  return readJson(Publication, hexToString(publication))?.records ?? [];
}

export function fitsPublication(records: readonly InteractionRecord[]): boolean {
  return size(encodePublication(records)) <= MAX_PUBLICATION_BYTES;
}
