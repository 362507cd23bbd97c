// Fits decoded values into a result by giving the long ones a page at a time.
import { type Json, stringify } from "@quorate/protocol";
import { type AbiParameter, type Hex, size } from "viem";

/** Every committer repeats each query, and history keeps each result. */
export const MAX_RESULT_LENGTH = 16_384;

/** Longest first. No number or address is as long as the last. */
const PAGE_LENGTHS = [MAX_RESULT_LENGTH, 8_000, 4_000, 2_000, 1_000, 400, 100];
const SHORTEST_PAGE = Math.min(...PAGE_LENGTHS);

const MAX_DATA_BYTES = 262_144;
const MAX_DECODED_BYTES = 32 * 2 ** 20;

/** A value at a page length: whole, or `{ page, offset, length, nextOffset }` of its text or else its JSON. */
export type Paged = (pageLength: number) => Json;

export function paged(value: Json, offset: number): Paged {
  const text = typeof value === "string" ? value : stringify(value);
  const { length } = text;
  const isPast = offset > 0 && offset < length && length > SHORTEST_PAGE;
  // A page never starts or ends inside a surrogate pair.
  const boundary = (at: number): number =>
    Math.min((text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at, length);
  return (pageLength) => {
    if (length <= pageLength && !isPast) return value;
    const [start, end] = [boundary(offset), boundary(offset + pageLength)];
    return { page: text.slice(start, end), offset: start, length, ...(end < length && { nextOffset: end }) };
  };
}

/** The result with the longest pages that fit, if any do. */
export function fit<Result>(resultAt: (pageLength: number) => Result): Result | undefined {
  return PAGE_LENGTHS.values()
    .map(resultAt)
    .find((result) => stringify(result).length <= MAX_RESULT_LENGTH);
}

/**
 * An array's elements may all point at one long string, so a stranger's data can decode to far more than its size.
 * Only a word that is less than the size can be a pointer or a length, which bounds how much.
 */
export function isSafeToDecode(parameters: readonly AbiParameter[], data: Hex): boolean {
  const bytes = size(data);
  if (bytes > MAX_DATA_BYTES) return false;
  const words = (data.slice(2).match(/.{64}/g) ?? []).map((word) => Number(`0x${word}`));
  const small = words.filter((word) => word > 0 && word < bytes);
  return small.length ** depthOf(parameters) * Math.max(0, ...small) <= MAX_DECODED_BYTES;
}

function depthOf(parameters: readonly AbiParameter[]): number {
  const depths = parameters.map(
    (it) => it.type.split("[").length - 1 + ("components" in it ? depthOf(it.components) : 0),
  );
  return Math.max(0, ...depths);
}
