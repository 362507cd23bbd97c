import { type Agent, ETH, hasAction } from "@quorate/protocol";
import type { Decision } from "@quorate/sdk";
import type { ReactNode } from "react";
import { Fact } from "../../parts/layout.tsx";
import { Party } from "../../parts/values.tsx";
import type { Wording } from "../../words/action.ts";
import { type Asset, describeBound, findAsset } from "../../words/amounts.ts";
import { nameOf } from "../../words/text.ts";

/** All that a signature covers. The page shows it, and so does the question before signing. */
export function Terms(props: {
  agent: Agent;
  decision: Decision;
  wording: Wording;
  assets: Asset[];
}): ReactNode {
  const { agent, decision, wording, assets } = props;
  if (!hasAction(decision.action))
    return (
      <p>Nothing leaves the wallet. The verdict is recorded on chain, where other contracts may act on it.</p>
    );

  // What moves comes first.
  const bounds = decision.bounds.toSorted((a, b) => Number(b.min < 0n) - Number(a.min < 0n));
  const named = new Set([
    ETH,
    ...wording.parties.filter((it) => it.isListedToken).map(({ address }) => address),
  ]);
  return (
    <>
      {wording.cautions.map((caution) => (
        <p key={caution} className="note warn">
          {caution}
        </p>
      ))}
      <dl>
        {wording.parties.map(({ label, address }) => (
          <Fact key={label} label={label}>
            <Party address={address} />
          </Fact>
        ))}
        <Fact label="From the wallet">
          <Party address={agent.account} />
          <small>{nameOf(agent)}</small>
        </Fact>
        {decision.status !== "rejected" && (
          <Fact label="Runs only if">
            {bounds.length === 0 && "No balance is bounded."}
            <ul className="bounds">
              {bounds.map((bound) => (
                <li key={bound.asset} className={bound.min < 0n ? "leaves" : undefined}>
                  {describeBound(bound, findAsset(assets, bound.asset))}
                  {!named.has(bound.asset) && (
                    <small>
                      Token <code>{bound.asset}</code>
                    </small>
                  )}
                </li>
              ))}
            </ul>
          </Fact>
        )}
      </dl>
    </>
  );
}
