import {
  type Agent,
  followUpsOf,
  type Landed,
  type Proposal,
  type Request,
  sameJson,
} from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { findObstacle } from "@quorate/sdk/internal";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Address } from "viem";
import { useTerms } from "../../../data/chain.ts";
import { useNetwork } from "../../../data/network.ts";
import { Bubble } from "../../../parts/composer.tsx";
import { Status } from "../../../parts/decision.tsx";
import { Loaded } from "../../../parts/states.tsx";
import { hrefs } from "../../../routes.ts";

/** How each payment that an answer proposed has ended. The chain says so, whatever the answer said. */
export function Payments({ agent, landed }: { agent: Agent; landed: Landed }): ReactNode {
  const requests = followUpsOf(landed, agent.account);
  return (
    <Bubble author="From the chain">
      {requests.map((it) => it.proposal && <Payment key={it.nonce} request={it} proposal={it.proposal} />)}
      {requests.length === 0 && <a href={hrefs.agent(agent.agentId, "decisions")}>See the decisions</a>}
    </Bubble>
  );
}

function Payment({ request, proposal }: { request: Request; proposal: Proposal }): ReactNode {
  const { connection } = useNetwork();
  const { agentId, asker: proposer, deadline, nonce } = request;
  const query = useQuery({
    queryKey: ["agent", agentId, "proposed", nonce],
    gcTime: 0,
    async queryFn(): Promise<{ isLate?: boolean; decision?: sdk.Decision; awaitsFunder?: Address }> {
      const { timestamp } = await sdk.getPin(connection);
      const decision = await sdk.findDecision(connection, { agentId, key: proposal.key, proposer });
      if (!decision || decision.attempt < proposal.attempt) return { isLate: timestamp > deadline };
      return { decision, ...(await findObstacle(connection, decision)) };
    },
  });
  return (
    <Loaded query={query}>
      {(it) =>
        it.decision ? (
          <Decided
            decision={it.decision}
            funder={it.awaitsFunder}
            isOther={!sameJson(it.decision.action, proposal.action)}
          />
        ) : (
          <p>
            {it.isLate
              ? "The payment was not decided in time, so it was not made."
              : "The payment is not decided yet."}
          </p>
        )
      }
    </Loaded>
  );
}

function Decided(props: {
  decision: sdk.Decision;
  funder: Address | undefined;
  isOther: boolean;
}): ReactNode {
  const { decision, funder, isOther } = props;
  return (
    <p className="line">
      {isOther && "Its key now belongs to another payment:"}
      <a href={hrefs.decision(decision.agentId, decision.decisionId)}>
        {useTerms(decision).data?.summary ?? "The decision"}
      </a>
      <Status status={decision.status} funder={funder} />
    </p>
  );
}
