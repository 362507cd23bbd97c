import { type Address, type Hash, isHash } from "viem";

/** `proposer` is set where the key is that proposer's own. */
type Named = {
  agentId: number;
  decisionId: Hash;
  attempt: number;
  key?: string | undefined;
  proposer?: Address | undefined;
};

/** Someone else chose the key, and a person may paste it into any shell. One like an ID could be another decision's. */
function shellWord(key: string): string | undefined {
  if (isHash(key)) return undefined;
  if (/^\w[\w.:/@-]*$/.test(key)) return key;
  return /^[\p{L}\p{N}_#./][\p{L}\p{N}_ .,:/#@()+=-]*(?<! )$/u.test(key) ? `"${key}"` : undefined;
}

/** The command that acts on this very attempt. It names the decision by its ID if its key is unknown or unsafe. */
export function commandFor(
  verb: "confirm" | "retry" | "approve",
  { agentId, decisionId, attempt, key, proposer }: Named,
): string {
  const word = key === undefined ? undefined : shellWord(key);
  const name = word ? `${word}${proposer ? ` --proposer ${proposer}` : ""}` : decisionId;
  return `quorate ${verb === "approve" ? "mandate" : "decision"} ${verb} ${agentId} --key ${name} --attempt ${attempt}`;
}
