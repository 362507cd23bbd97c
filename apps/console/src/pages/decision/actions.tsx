import { type Agent, type Confirmation, committerRoutes, QuorateError } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Network, useNetwork } from "../../data/network.ts";
import { committeeOf } from "../../data/records.ts";
import { Confirm } from "../../parts/dialog.tsx";
import { Progress } from "../../parts/states.tsx";
import type { Wallet } from "../../wallet/session.tsx";

const MEMBER_MS = 10_000;

/** Whether a member took it for its relayers. One is enough, and each costs the approver a wallet prompt. */
async function relay(
  network: Network,
  { nodes }: Wallet,
  agent: Agent,
  confirmation: Confirmation,
): Promise<boolean> {
  const committee = await committeeOf(network, agent).catch(() => undefined);
  for (const member of committee?.members ?? []) {
    const sent = nodes.call(
      member,
      committerRoutes.submitConfirmation,
      { confirmation },
      { timeoutMs: MEMBER_MS },
    );
    if (await sent.catch(() => undefined)) return true;
  }
  return false;
}

/** Signs the very `decision` that `terms` was worked out from, and does not read it again. */
export function Sign(props: {
  agent: Agent;
  decision: sdk.Decision;
  terms: sdk.Terms;
  shown: ReactNode;
  wallet: Wallet;
}): ReactNode {
  const { agent, decision, terms, shown, wallet } = props;
  const network = useNetwork();
  const { connection } = network;
  const signing = useMutation({
    async mutationFn() {
      const confirmation = await sdk.signConfirmation(connection, wallet.nodes.signer, decision);
      const obstacle = await sdk.checkConfirmation(connection, confirmation);
      if (obstacle) {
        const message = `It cannot run now: ${obstacle.replace(/\.$/, "")}. Your signature was not passed on. Sign again once that is put right.`;
        throw new QuorateError("reverted", message);
      }
      return { confirmation, isRelayed: await relay(network, wallet, agent, confirmation) };
    },
  });
  const sending = useMutation({
    mutationFn: (confirmation: Confirmation) => wallet.send(sdk.confirmTransaction(connection, confirmation)),
  });

  if (signing.data) {
    const { confirmation, isRelayed } = signing.data;
    return (
      <>
        <p className={isRelayed ? "note good" : "note warn"} role="status">
          {isRelayed
            ? "Signed. A relayer pays the gas, and this page changes once it has run. If it does not, send it yourself."
            : "Signed, but no member of the committee took it. You can send it yourself, and pay the gas."}
        </p>
        <button type="button" disabled={sending.isPending} onClick={() => sending.mutate(confirmation)}>
          Send it from my wallet
        </button>
        <Progress {...sending} />
      </>
    );
  }
  return (
    <>
      <Confirm
        label={`Sign and ${terms.verb}`}
        title={`${terms.title}?`}
        tone="primary"
        isBusy={signing.isPending}
        onConfirm={signing.mutate}
      >
        {shown}
        {terms.hold && <p>It waits for you because {terms.hold}.</p>}
        <p className="quiet">This cannot be undone.</p>
      </Confirm>
      <Progress {...signing} />
    </>
  );
}

export function Cancel(props: { decision: sdk.Decision; terms: sdk.Terms; wallet: Wallet }): ReactNode {
  const { decision, terms, wallet } = props;
  const { connection } = useNetwork();
  const cancelling = useMutation({
    mutationFn: () => wallet.send(sdk.cancelTransaction(connection, decision.decisionId)),
  });
  return (
    <>
      <Confirm
        label="Cancel this decision"
        title="Cancel this decision?"
        tone="danger"
        isBusy={cancelling.isPending}
        onConfirm={cancelling.mutate}
      >
        <p className="words">{terms.summary}</p>
        <p>
          Nothing leaves the agent's wallet, and it can be proposed again. Cancelling costs you a little gas.
        </p>
      </Confirm>
      <Progress {...cancelling} />
    </>
  );
}
