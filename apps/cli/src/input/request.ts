import { quote } from "@quorate/home/parse/typed";
import { invalidInput, QuorateError } from "@quorate/protocol";
import { type ChainRequest, type Connection, getChainRequest } from "@quorate/sdk";

/** @param what What the number is, as "a block number". */
export function parseWhole(typed: string, what: string, least = 1): number {
  if (/^\d{1,15}$/.test(typed.trim()) && Number(typed) >= least) return Number(typed);
  throw invalidInput(`${quote(typed)} is not ${what}. Give a whole number from ${least}.`);
}

export async function resolveRequest(connection: Connection, typed: string): Promise<ChainRequest> {
  const id = parseWhole(typed, "a request's ID");
  const request = await getChainRequest(connection, id);
  if (request) return request;
  throw new QuorateError("not_found", `There is no request ${id} on chain. Find its ID with: quorate events`);
}
