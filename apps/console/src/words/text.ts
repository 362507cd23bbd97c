import {
  type Agent,
  describeError,
  type InteractionRecord,
  isQuorateError,
  requestOf,
} from "@quorate/protocol";

/** Controls but for tabs and line ends, and the marks that make text read in another order than it was written. */
const DECEPTIVE = /(?![\t\n\r])[\p{Cc}\p{Bidi_Control}]/gu;

/** Someone's words, with each character that could disguise them spelled out. */
export function reveal(text: string): string {
  return text.replace(DECEPTIVE, (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Only for telling things apart. Whatever is signed or paid is shown whole. */
export function shorten(hex: string): string {
  return `${hex.slice(0, 6)}…${hex.slice(-4)}`;
}

export function nameOf({ name, agentId }: Agent): string {
  return name || `Agent ${agentId}`;
}

/** What was asked, unless that part of the record is gone. */
export function describeRequest(record: InteractionRecord): string | undefined {
  const request = requestOf(record);
  if (!request) return undefined;
  const { text, proposal } = request;
  return (
    [proposal && `Proposal: ${proposal.key}`, text].filter(Boolean).join("\n") || "A request with no text"
  );
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;
}

const units = [
  ["week", 604_800],
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
] as const;

/** A length of time, to follow "each": "day", "90 minutes". */
export function describePeriod(seconds: number): string {
  const [unit, size] = units.find(([, size]) => seconds % size === 0) ?? ["second", 1];
  return seconds === size ? unit : count(seconds / size, unit);
}

const USER_REJECTED = 4001;

/** An error and its causes. Wallets and viem each wrap what they are given. */
function linksOf(error: unknown): Error[] {
  const links: Error[] = [];
  for (let link = error; link instanceof Object && !links.includes(link as Error); link = Object(link).cause)
    links.push(link as Error);
  return links;
}

export function hasCode(error: unknown, code: number): boolean {
  return linksOf(error).some((link) => Object(link).code === code);
}

export function isDeclined(error: unknown): boolean {
  return hasCode(error, USER_REJECTED);
}

/** A failure as its cause and fix, for someone who has no terminal. */
export function explain(error: unknown): string {
  const links = linksOf(error);
  const known = links.find((link) => isQuorateError(link));
  // One that may still happen must say so, whatever stopped the wait.
  if (isDeclined(error) && known?.outcome !== "may-still")
    return "You declined in your wallet. Try again when you are ready.";
  if (known?.code === "network_down" && known.outcome !== "may-still") {
    return "The chain or the agent's nodes do not answer. Check your connection, or tell whoever runs them.";
  }
  if (known) {
    return known.message
      .replace(/Run `quorate agent list`.*/, "Check the link.")
      .replace(/`quorate history \d+`/, "the agent's history")
      .replace(/`quorate decision (?:show|list) [^`]*`/, "the agent's decisions");
  }
  const lacksGas = links.some(({ message }) =>
    /insufficient funds|exceeds (?:the |transaction sender account )?balance/i.test(message),
  );
  return lacksGas
    ? "Your wallet has too little to pay for gas. Fund it, and try again."
    : describeError(error);
}
