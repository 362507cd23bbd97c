import type { Agent, Confirmation } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Address } from "viem";
import { useSignature } from "../../data/decisions.ts";
import { useNetwork } from "../../data/network.ts";
import { Confirm } from "../../parts/dialog.tsx";
import { SafeFile } from "../../parts/safe-file.tsx";
import { Busy, Failure, Progress } from "../../parts/states.tsx";
import { useSession, type Wallet } from "../../wallet/session.tsx";
import { approvalOf, approveAsFunder, relay, requirePaidOnce, sign } from "./signing.ts";

/** `terms` and `shown` were worked out from this very `decision`, which no action reads again. */
export type Subject = { agent: Agent; decision: sdk.Decision; terms: sdk.Terms; shown: ReactNode };

/** `wallet` is the approver's, if the approver is signed in. Anyone is told of a signature that waits to be sent. */
export function Sign(props: Subject & { wallet: Wallet | undefined }): ReactNode {
  const { agent, decision, terms, shown, wallet } = props;
  const network = useNetwork();
  const queries = useQueryClient();
  const { startReading } = useSession();
  const held = useSignature(agent, decision);
  const relaying = useMutation({
    mutationFn(confirmation: Confirmation) {
      startReading?.();
      return relay(network, wallet as Wallet, agent, confirmation);
    },
    onSuccess: () => void queries.invalidateQueries({ queryKey: ["signatures"] }),
  });
  const signing = useMutation({
    mutationFn() {
      startReading?.();
      return sign(network, wallet as Wallet, props);
    },
    onSuccess: (confirmation) => relaying.mutate(confirmation),
  });

  const confirmation = signing.data ?? held;
  if (confirmation) {
    const transaction = sdk.confirmTransaction(network.connection, confirmation);
    const isHeld = held !== undefined || relaying.isSuccess;
    return (
      <>
        {isHeld && (
          <p className="note good" role="status">
            Signed, waiting to be sent. A relayer pays the gas, and this page changes once it has run.
          </p>
        )}
        {!isHeld && relaying.isPending && <Busy>Signed. Passing it to the committee…</Busy>}
        {!isHeld && relaying.error && (
          <>
            <p role="status">Signed, but no member has said that it has the signature.</p>
            <Failure error={relaying.error} retry={() => relaying.mutate(confirmation)} />
          </>
        )}
        {wallet && !relaying.isPending && <Send wallet={wallet} transaction={transaction} />}
      </>
    );
  }
  return (
    wallet && (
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
    )
  );
}

/** For what a relayer would send, and anyone may. */
export function Send({ wallet, transaction }: { wallet: Wallet; transaction: sdk.Transaction }): ReactNode {
  const sending = useMutation({ mutationFn: () => wallet.send(transaction) });
  return (
    <>
      <button
        type="button"
        aria-disabled={sending.isPending}
        onClick={() => sending.isPending || sending.mutate()}
      >
        Send it from my wallet
      </button>
      <Progress {...sending} />
    </>
  );
}

export function Approve(props: Subject & { funder: Address; wallet: Wallet }): ReactNode {
  const { decision, terms, shown, funder, wallet } = props;
  const network = useNetwork();
  const { startReading } = useSession();
  const approving = useMutation({
    async mutationFn() {
      startReading?.();
      await requirePaidOnce(network, wallet.reads, props);
      await approveAsFunder(network, wallet, { decision, funder, summary: terms.summary });
    },
  });
  return (
    <>
      <Confirm
        label="Approve as the funder"
        title={`${terms.title}, from your wallet?`}
        tone="primary"
        isBusy={approving.isPending || approving.isSuccess}
        onConfirm={approving.mutate}
      >
        {shown}
        <p>
          It is above your mandate. You approve exactly these lines, until the decision expires. If the
          mandate rests on an allowance, your wallet first adds the total to that. Each transaction costs you
          a little gas.
        </p>
      </Confirm>
      <Progress {...approving} />
    </>
  );
}

/** A Safe cannot sign here, so anyone may fetch the file that its owners sign in its own app. */
export function ForSafe(
  props: Subject & { safe: Address; verb: "confirm" | "approve" | "cancel" },
): ReactNode {
  const { decision, terms, safe, verb } = props;
  const network = useNetwork();
  const { connection } = network;
  const { wallet, startReading } = useSession();
  const { mutate, data, error, isPending } = useMutation({
    async mutationFn(): Promise<sdk.Transaction[]> {
      if (verb === "cancel") return [sdk.cancelTransaction(connection, decision.decisionId)];
      startReading?.();
      await requirePaidOnce(network, wallet?.reads, props);
      if (verb === "confirm") return [sdk.confirmTransaction(connection, { ...decision, signature: "0x" })];
      const { approval, payment } = await approvalOf(network, {
        decision,
        funder: safe,
        summary: terms.summary,
      });
      // In one batch, a decision that was cancelled meanwhile undoes the approval with it.
      return [...approval, ...payment];
    },
  });
  if (data) {
    const words = [...data.map(({ description }) => `Step: ${description}`), terms.text];
    const name = `${verb}-${decision.decisionId.slice(2, 10)}-${decision.attempt}`;
    return <SafeFile safe={safe} transactions={data} terms={words} name={name} />;
  }
  return (
    <>
      <button
        type="button"
        className={verb === "cancel" ? "danger" : "primary"}
        aria-disabled={isPending}
        onClick={() => isPending || mutate()}
      >
        {
          { confirm: "Sign with the Safe", approve: "Approve with the Safe", cancel: "Cancel with the Safe" }[
            verb
          ]
        }
      </button>
      {error && <Failure error={error} />}
    </>
  );
}

/** `onMeant` is told whether the person means to cancel, since the decision may run before they can. */
export function Cancel(props: Subject & { wallet: Wallet; onMeant(isMeant: boolean): void }): ReactNode {
  const { decision, terms, wallet, onMeant } = props;
  const { connection } = useNetwork();
  const queries = useQueryClient();
  const cancelling = useMutation({
    mutationFn: () => wallet.send(sdk.cancelTransaction(connection, decision.decisionId)),
    // If it failed because the decision has ended, the page says that in its place.
    onError: () => queries.invalidateQueries({ queryKey: ["agent", decision.agentId, "decision"] }),
  });
  return (
    <>
      <Confirm
        label="Cancel this decision"
        title="Cancel this decision?"
        tone="danger"
        isBusy={cancelling.isPending}
        onAsk={onMeant}
        onConfirm={cancelling.mutate}
      >
        <p className="words">{terms.summary}</p>
        <p>
          Nothing leaves the wallet, unless it runs before your transaction lands. It can be proposed again.
          Cancelling costs you a little gas.
        </p>
      </Confirm>
      <Progress {...cancelling} />
    </>
  );
}
