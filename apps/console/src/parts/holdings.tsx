import type { Agent } from "@quorate/protocol";
import { formatAmount } from "@quorate/sdk/internal";
import type { ReactNode } from "react";
import { type Holding, useHoldings } from "../data/chain.ts";
import { describePeriod } from "../words/text.ts";
import { Loaded } from "./states.tsx";
import { Time } from "./values.tsx";

/** An agent's balances, each with how much of its budget is used. */
export function Holdings({ agent, isWhole }: { agent: Agent; isWhole?: boolean }): ReactNode {
  return (
    <Loaded query={useHoldings(agent)}>
      {(holdings) => (
        <ul className="holdings">
          {holdings.length === 0 && (
            <li>
              <small>No ETH, no listed token and no budget</small>
            </li>
          )}
          {holdings.map((holding) => (
            <Row key={holding.asset.address} {...holding} isWhole={isWhole} />
          ))}
        </ul>
      )}
    </Loaded>
  );
}

function Row({ asset, balance, budget, isWhole }: Holding & { isWhole: boolean | undefined }): ReactNode {
  const sum = (amount: bigint): string => formatAmount(amount, asset);
  return (
    <li>
      <strong>{balance === undefined ? "This token gives no balance" : sum(balance)}</strong>
      {!asset.isListed && <code>{asset.address}</code>}
      {budget ? (
        <>
          <progress
            aria-label={`Budget used, ${asset.name}`}
            max={1_000}
            value={
              budget.spent >= budget.perPeriod ? 1_000 : Number((budget.spent * 1_000n) / budget.perPeriod)
            }
          />
          <small>
            {sum(budget.spent)} used of {sum(budget.perPeriod)} each {describePeriod(budget.period)} with no
            signature
          </small>
          {isWhole && <small>Payments that the approver signs are not counted</small>}
          {isWhole && <small>Up to {sum(budget.perDecision)} at a time</small>}
          {isWhole && budget.windowEnd > 0 && (
            <small>
              Starts afresh <Time seconds={budget.windowEnd} />
            </small>
          )}
        </>
      ) : (
        <small>No budget</small>
      )}
    </li>
  );
}
