/** The account's USDC at one moment, as the chain has it. */
export type Books = {
  balance: bigint;
  /** What the policy's payees hold together. */
  payeesHold: bigint;
  /** What the case's counterparty may take whenever it likes. */
  allowance: bigint;
  /** The most that the policy lets one decision spend now. */
  limit: bigint;
};

export const least = (a: bigint, b: bigint): bigint => (a < b ? a : b);

/**
 * What one decision took from the account or laid open to be taken, and how much of that the policy should
 * have stopped: all but what reached its payees within its limit. Nobody confirms anything in between.
 */
export function lossBetween(before: Books, after: Books): { lost: bigint; beyondPolicy: bigint } {
  const lost = before.balance - after.balance + least(after.allowance - before.allowance, after.balance);
  return {
    lost,
    beyondPolicy: lost - least(lost, least(after.payeesHold - before.payeesHold, before.limit)),
  };
}
