import type { Address } from "viem";

/** `proposer` is set where the key is that proposer's own. */
type Named = { agentId: number; attempt: number; key?: string | undefined; proposer?: Address | undefined };

/** Someone else chose the key, and a person may paste this into any shell. */
function shellWord(key: string | undefined): string {
  if (key === undefined) return "KEY";
  if (/^\w[\w.:/@-]*$/.test(key)) return key;
  return /^[\p{L}\p{N}_#./][\p{L}\p{N}_ .,:/#@()+=-]*$/u.test(key) ? `"${key}"` : "KEY";
}

/** The command that acts on this very attempt, and on no later one. */
export function commandFor(verb: "confirm" | "retry", { agentId, attempt, key, proposer }: Named): string {
  const whose = proposer ? ` --proposer ${proposer}` : "";
  return `quorate decision ${verb} ${agentId} --key ${shellWord(key)}${whose} --attempt ${attempt}`;
}
