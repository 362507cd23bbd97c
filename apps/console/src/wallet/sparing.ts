// A wallet prompts for each member's pass, and the SDK asks the next member whenever one has not given it everything.
import { isQuorateError, memo, QuorateError, sleep } from "@quorate/protocol";
import type { NodeClient } from "@quorate/sdk";
import type { Address } from "viem";

/** How long a member that has its pass may take before another is asked. */
const PATIENCE_MS = 2_000;

/** Below the SDK's own limit, since a page waits for it. */
const TIMEOUT_MS = 10_000;

const REFUSALS = ["forbidden", "not_found"] as const;

/**
 * A client for reads, which asks a further member about an agent only if those before it are silent or
 * broken, or if `asksAll`. `signed` resolves once the wallet has no prompt open.
 */
export function sparing(
  nodes: NodeClient,
  { signed, asksAll }: { signed(): Promise<unknown>; asksAll(): boolean },
): NodeClient {
  /** By agent and member: whether its latest call was answered in time. */
  const answers = new Map<unknown, Map<Address, Promise<boolean>>>();
  return {
    signer: nodes.signer,
    async call(member, route, input, options) {
      const asked = memo(answers, Object(input).agentId, () => new Map<Address, Promise<boolean>>());
      for (const [account, answered] of asksAll() ? [] : asked) {
        if (account === member.account) break;
        if (await answered) throw new QuorateError("unavailable", `Node ${member.account} was not asked.`);
      }
      const calling = nodes.call(member, route, input, { timeoutMs: TIMEOUT_MS, ...options });
      const late = signed().then(() => sleep(PATIENCE_MS));
      const answered = calling.then(
        () => true,
        (error) => isQuorateError(error, ...REFUSALS),
      );
      asked.set(member.account, Promise.race([answered, late.then(() => false)]));
      return calling;
    },
  };
}
