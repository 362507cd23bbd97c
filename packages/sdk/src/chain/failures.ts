import { describeError, isQuorateError, QuorateError, saysBlockIsMissing } from "@quorate/protocol";
import { type Hex, isHex } from "viem";

type Link = {
  name?: string;
  code?: unknown;
  status?: number;
  details?: string;
  data?: unknown;
  headers?: Headers;
};

/** `error` and its causes, outermost first. */
function linksOf(error: unknown): Link[] {
  const links: Link[] = [];
  for (let link = error; link instanceof Object && !links.includes(link); link = (link as Error).cause) {
    links.push(link);
  }
  return links;
}

/** What the node itself said. viem's wrappers guess at reverts, so only the innermost answer counts. */
function answerOf(error: unknown): (Link & { text: string }) | undefined {
  const answer = linksOf(error).findLast((link) => link.name === "RpcRequestError" || isRpcAnswer(link));
  if (!answer) return undefined;
  const { code, data, details } = answer;
  return { code, data, text: details ?? String((answer as Error).message) };
}

function isRpcAnswer(link: Link): boolean {
  return typeof link.code === "number" && !(link instanceof DOMException);
}

/** How nodes word a call that the EVM stopped. A node's own limit on time is not among them. */
const halted =
  /revert|out ?of ?gas|invalid ?(fe)?opcode|invalid ?jump|opcodenotfound|stack ?(under|over)flow|evm error|vm exception/i;

/** The data that a call reverted with, or `undefined` if the failure was the RPC's and not the call's. */
export function revertDataOf(error: unknown): Hex | undefined {
  const answer = answerOf(error);
  if (!answer) return undefined;
  const { code, data, text } = answer;
  const nested = (data as { data?: unknown } | null | undefined)?.data ?? data;
  const detail = typeof nested === "string" ? nested : "";
  if (code !== 3 && !halted.test(`${text} ${detail}`)) return undefined;
  const bytes = detail.replace(/^Reverted /, "");
  return isHex(bytes) ? bytes : "0x";
}

const quota =
  /rate.?limit|too many requests|request (rate|count|limit)|quota|capacity|credits|compute units|throughput|(per|\/) ?(second|minute|day)|daily/i;
const tooMuch = /\brange\b|results|response size|too (large|big|wide)/i;

/**
 * `busy` is a bare -32005, which providers use both for "slow down" and for "ask for less". `refused` is
 * whatever is left.
 */
export type RpcErrorKind = "unreachable" | "timeout" | "denied" | "quota" | "busy" | "refused";

/** The kind of an RPC's error. Providers share no codes, so the wording decides where it can. */
export function errorKindOf(error: unknown): RpcErrorKind {
  const links = linksOf(error);
  const status = links.find((link) => link.status !== undefined)?.status;
  const answer = answerOf(error);
  const text = answer?.text ?? links.findLast((link) => link.details)?.details ?? "";
  if (links.some((link) => link.name === "TimeoutError")) return "timeout";
  if (revertDataOf(error) !== undefined || tooMuch.test(text)) return "refused";
  if (status === 429 || answer?.code === 429 || quota.test(text)) return "quota";
  if (answer?.code === -32005) return "busy";
  if (status === 401 || status === 403) return "denied";
  // viem has one error for a failed connection and for an answer that is not JSON.
  const isSilent = status === undefined && links.some((link) => link.name === "HttpRequestError");
  return isSilent && !links.some((link) => link.name === "SyntaxError") ? "unreachable" : "refused";
}

/** Whether the RPC lacks a block that was named. */
export function isBehind(error: unknown): boolean {
  const answer = answerOf(error);
  return answer !== undefined && revertDataOf(error) === undefined && saysBlockIsMissing(answer.text);
}

/** The pause that the RPC asked for, if it named one. */
export function retryAfterMs(error: unknown): number | undefined {
  const seconds = linksOf(error)
    .find((link) => link.headers)
    ?.headers?.get("retry-after");
  return seconds && /^\d+$/.test(seconds) ? Number(seconds) * 1_000 : undefined;
}

/** The node's own words about a failure, on one short line. */
export function wordsOf(error: unknown): string {
  const text = describeError(answerOf(error)?.text ?? error);
  return text.replace(/\p{C}/gu, "").slice(0, 200).replace(/\.$/, "");
}

/** An RPC's error as one line with its fix. */
export function toRpcError(cause: unknown): QuorateError {
  const known = linksOf(cause).find((link) => isQuorateError(link));
  if (isQuorateError(known)) return known;
  const [code, message] = (
    {
      unreachable: [
        "network_down",
        "The chain's RPC does not answer. Check its URL and its provider, or run `quorate dev` for a local network.",
      ],
      timeout: ["timeout", "The chain's RPC took too long to answer. Try again, or use another RPC."],
      denied: ["unavailable", "The chain's RPC denied access. Check the RPC URL and its API key."],
      busy: ["rate_limited", "The chain's RPC is over a limit. Wait, or use an RPC with higher limits."],
      quota: ["rate_limited", "The chain's RPC is over its quota. Wait, or use an RPC with a higher limit."],
      refused: ["unavailable", `The chain's RPC failed: ${wordsOf(cause)}. Try again, or use another RPC.`],
    } as const
  )[errorKindOf(cause)];
  return new QuorateError(code, message, { cause });
}
