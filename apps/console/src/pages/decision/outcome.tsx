import { type Agent, hasAction } from "@quorate/protocol";
import { executeTransaction } from "@quorate/sdk";
import { formatAmount, isOpen } from "@quorate/sdk/internal";
import { type ReactNode, useState } from "react";
import { useHoldings } from "../../data/chain.ts";
import type { Case } from "../../data/decisions.ts";
import { useNetwork } from "../../data/network.ts";
import { Card, Fact } from "../../parts/layout.tsx";
import { useIsContract } from "../../parts/safe-file.tsx";
import { BlockTime, Party, Time } from "../../parts/values.tsx";
import { useSession } from "../../wallet/session.tsx";
import { SignIn } from "../../wallet/sign-in.tsx";
import { describePeriod, reveal } from "../../words/text.ts";
import { Approve, Cancel, ForSafe, Send, Sign, type Subject } from "./actions.tsx";

type Props = Case & Subject;

function describeState({ decision, funder, blocked, shortfall, cancelled, terms }: Props): string {
  const { status, action, confirmedBy } = decision;
  switch (status) {
    case "awaiting-human":
      return `The agent approved it. It waits for the approver, because ${terms.hold}.${funder ? " First its funder must approve it, because it is above the mandate." : ""}`;
    case "approved":
      if (!hasAction(action)) return "The approval is recorded, and is final.";
      if (funder) return "The agent approved it. It waits for its funder, because it is above the mandate.";
      if (shortfall) return "It is approved, and runs once it is funded.";
      if (blocked) return `It is approved, and cannot run now: ${reveal(blocked)}`;
      return "It is approved, and runs as soon as a relayer sends it.";
    case "executed": {
      const unsigned = terms.run?.funder
        ? "under its funder's mandate or approval"
        : "within the owner's policy";
      return `It ran ${confirmedBy ? "on the approver's signature" : unsigned}, and can never run again.`;
    }
    case "rejected":
      return "The agent rejected it. Nothing left the wallet.";
    case "cancelled":
      return `It was cancelled by ${cancelled ? "its approver or the agent's owner" : "a change to the agent"}. Nothing left the wallet.`;
    case "expired":
      return "Its time ran out. Nothing left the wallet, and it can be proposed again.";
  }
}

/** What the policy lets the agent spend alone, of each asset that would leave. */
function Limits({ agent, decision }: Pick<Case, "decision"> & { agent: Agent }): ReactNode {
  const leaving = decision.bounds.filter(({ min }) => min < 0n).map(({ asset }) => asset);
  return useHoldings(agent).data?.map(({ asset, budget }) => {
    if (!budget || !leaving.includes(asset.address)) return null;
    const { perDecision, perPeriod, period, spent, windowEnd } = budget;
    const sum = (amount: bigint): string => formatAmount(amount, asset);
    return (
      <Fact key={asset.address} label="Its limit with no signature">
        {sum(perDecision)} at a time, and {sum(perPeriod)} each {describePeriod(period)}
        {windowEnd > 0 && (
          <small>
            {sum(spent < perPeriod ? perPeriod - spent : 0n)} is left until <Time seconds={windowEnd} />
          </small>
        )}
      </Fact>
    );
  });
}

/** Where a decision stands, and what the person who is signed in can do about it. */
export function Outcome(props: Props): ReactNode {
  const { agent, decision, approver, funder, shortfall, cancelled } = props;
  const { status, deadline, confirmedBy } = decision;
  const [meantToCancel, setMeantToCancel] = useState(false);
  const waits = status === "awaiting-human";
  const open = isOpen(decision);
  return (
    <Card title={waits || funder ? "Sign or cancel" : "Outcome"}>
      {meantToCancel && status === "executed" && (
        <p className="note bad" role="alert">
          It is too late to cancel: it had already run.
        </p>
      )}
      <p role="status">{describeState(props)}</p>
      {shortfall && <p className="note warn">{shortfall}</p>}
      {(open || confirmedBy || cancelled) && (
        <dl className="stacked">
          {funder && (
            <Fact label="Funder">
              <Party address={funder} />
            </Fact>
          )}
          {(waits || confirmedBy) && (
            <Fact label={confirmedBy ? "Signed by" : "Approver"}>
              <Party address={confirmedBy ?? approver} />
            </Fact>
          )}
          {waits && <Limits agent={agent} decision={decision} />}
          {open && (
            <Fact label="Expires">
              <Time seconds={deadline} />
            </Fact>
          )}
          {cancelled?.by && (
            <Fact label="Cancelled by">
              <Party address={cancelled.by} />
            </Fact>
          )}
          {cancelled && (
            <Fact label="Cancelled on">
              <BlockTime blockNumber={cancelled.blockNumber} />
            </Fact>
          )}
        </dl>
      )}
      {open && <Choices {...props} onMeant={setMeantToCancel} />}
    </Card>
  );
}

function Choices(props: Props & { onMeant(isMeant: boolean): void }): ReactNode {
  const { agent, decision, approver, funder, blocked } = props;
  const { connection } = useNetwork();
  const { address, wallet } = useSession();
  const [isSafeApprover, isSafeFunder] = [useIsContract(approver), useIsContract(funder)];
  const waits = decision.status === "awaiting-human";
  const mayCancel = address === approver || address === agent.owner;
  // A signature would revert until the funder has approved.
  const isSignable = waits && !funder;
  const signer = funder ?? (waits ? approver : undefined);
  return (
    <div className="choices">
      {agent.paused && (
        <p className="note warn">The agent is paused. Nothing can run until its owner resumes it.</p>
      )}
      {funder && wallet && address === funder && <Approve {...props} funder={funder} wallet={wallet} />}
      {funder && isSafeFunder && <ForSafe {...props} safe={funder} verb="approve" />}
      {isSignable && <Sign {...props} wallet={address === approver ? wallet : undefined} />}
      {isSignable && isSafeApprover && <ForSafe {...props} safe={approver} verb="confirm" />}
      {!waits && !blocked && wallet && (
        <Send wallet={wallet} transaction={executeTransaction(connection, decision)} />
      )}
      {wallet && mayCancel && <Cancel {...props} wallet={wallet} />}
      {!mayCancel && isSafeApprover && <ForSafe {...props} safe={approver} verb="cancel" />}
      {!wallet && <SignIn label={signer ? "Sign in to sign or cancel" : "Sign in to cancel"} />}
      {wallet && signer && address !== signer && (
        <small>
          Only the {funder ? "funder" : "approver"} can sign.{" "}
          {mayCancel ? "You" : "The approver or the agent's owner"} can cancel.
        </small>
      )}
    </div>
  );
}
