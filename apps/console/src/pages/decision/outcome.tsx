import { type Agent, hasAction } from "@quorate/protocol";
import type { Terms } from "@quorate/sdk";
import { formatAmount } from "@quorate/sdk/internal";
import type { ReactNode } from "react";
import { type Case, useHoldings } from "../../data/chain.ts";
import { Card, Fact } from "../../parts/layout.tsx";
import { Party, Time } from "../../parts/values.tsx";
import { useSession } from "../../wallet/session.tsx";
import { SignIn } from "../../wallet/sign-in.tsx";
import { describePeriod, reveal } from "../../words/text.ts";
import { Cancel, Sign } from "./actions.tsx";

function describeState({
  decision: { status, action, confirmedBy },
  blocked,
  terms,
}: Case & { terms: Terms }): string {
  switch (status) {
    case "awaiting-human":
      return `The agent approved it. It waits for the approver, because ${terms.hold}.`;
    case "approved":
      if (!hasAction(action)) return "The approval is recorded, and is final.";
      if (blocked) return `It is approved, and cannot run now: ${reveal(blocked)}`;
      return "It is approved, and runs as soon as a relayer sends it.";
    case "executed":
      return `It ran ${confirmedBy ? "on the approver's signature" : "within the owner's policy"}, and can never run again.`;
    case "rejected":
      return "The agent rejected it. Nothing left the wallet.";
    case "cancelled":
      return "It was cancelled, by a person or by a change to the agent. Nothing left the wallet.";
    case "expired":
      return "Its time ran out. Nothing left the wallet, and it can be proposed again.";
  }
}

/** What the policy lets the agent spend alone, of each asset that would leave. */
function Limits({ agent, decision }: Pick<Case, "decision"> & { agent: Agent }): ReactNode {
  const leaving = decision.bounds.filter(({ min }) => min < 0n).map(({ asset }) => asset);
  return useHoldings(agent).data?.map(
    ({ asset, budget }) =>
      budget &&
      leaving.includes(asset.address) && (
        <Fact key={asset.address} label="Its limit with no signature">
          {formatAmount(budget.perDecision, asset)} at a time, and {formatAmount(budget.perPeriod, asset)}{" "}
          each {describePeriod(budget.period)}
        </Fact>
      ),
  );
}

/** Where a decision stands, and what the person who is signed in can do about it. */
export function Outcome(props: Case & { agent: Agent; terms: Terms; shown: ReactNode }): ReactNode {
  const { agent, decision, approver } = props;
  const { status, action, deadline, confirmedBy } = decision;
  const { address, wallet } = useSession();
  const waits = status === "awaiting-human";
  const isOpen = waits || (status === "approved" && hasAction(action));
  const isApprover = address === approver;
  const mayCancel = isApprover || address === agent.owner;
  return (
    <Card title={waits ? "Sign or cancel" : "Outcome"}>
      <p role="status">{describeState(props)}</p>
      {(isOpen || confirmedBy) && (
        <dl className="stacked">
          <Fact label={confirmedBy ? "Signed by" : "Approver"}>
            <Party address={confirmedBy ?? approver} />
          </Fact>
          {waits && <Limits agent={agent} decision={decision} />}
          {isOpen && (
            <Fact label="Expires">
              <Time seconds={deadline} />
            </Fact>
          )}
        </dl>
      )}
      {isOpen && (
        <div className="choices">
          {waits && agent.paused && (
            <p className="note warn">The agent is paused. Nothing can run until its owner resumes it.</p>
          )}
          {!wallet && <SignIn label={waits ? "Sign in to sign or cancel" : "Sign in to cancel"} />}
          {wallet && waits && isApprover && <Sign {...props} wallet={wallet} />}
          {wallet && mayCancel && <Cancel {...props} wallet={wallet} />}
          {wallet && !isApprover && (
            <small>
              Only the approver can sign.{" "}
              {mayCancel ? "As the owner, you" : "The approver or the agent's owner"} can cancel.
            </small>
          )}
        </div>
      )}
    </Card>
  );
}
