// Every change to an agent goes the same way: it is worked out, shown whole, and then signed or saved for a Safe.
import { sameJson } from "@quorate/protocol";
import type { Connection, Decision, Transaction } from "@quorate/sdk";
import { getOpenDecisions, outlineDecisions } from "@quorate/sdk/internal";
import { type QueryClient, useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useRef, useState } from "react";
import type { Address } from "viem";
import { TICK_MS } from "../data/live.ts";
import { useSession, type Wallet } from "../wallet/session.tsx";
import { count } from "../words/text.ts";
import { DecisionRow } from "./decision.tsx";
import { Answers, Dialog } from "./dialog.tsx";
import { type Typed, typedIn } from "./fields.tsx";
import { SafeFile, useIsContract } from "./safe-file.tsx";
import { Busy, Failure, Progress } from "./states.tsx";

export type Change = {
  agentId: number;
  /** An order, such as "Pause payables". */
  title: string;
  signer: Address;
  /** What the transactions do, in words that come from the same values. */
  terms: string[];
  cautions?: string[];
  /** What can go wrong because a Safe runs its file later. */
  ifLate?: string;
  /** The open decisions that it bears on, and what becomes of each, as words to follow their number. Null if they could not be listed. */
  open?: { decisions: Decision[] | null; fate: string };
  transactions: Transaction[];
  /** Runs before anything is signed or saved, and may refuse. */
  before?(): Promise<void>;
  /** Reads something that the change will alter. */
  watch(): Promise<unknown>;
};

/** A change may be what stops a stolen committee, so no failure to list may prevent it. */
export function findOpen(connection: Connection, agentId: number): Promise<Decision[] | null> {
  return outlineDecisions(connection, agentId)
    .then((outlines) => getOpenDecisions(connection, agentId, outlines))
    .catch(() => null);
}

const MAX_LISTED = 10;
const WATCHED_MS = 180_000;

/** Not every change is an event that the page follows, so the agent is read again as soon as this one shows. */
async function showOnceLanded(
  queries: QueryClient,
  { agentId, watch }: Change,
  before: unknown,
): Promise<boolean> {
  const until = Date.now() + WATCHED_MS;
  while (Date.now() < until && sameJson(await watch().catch(() => before), before))
    await new Promise((resolve) => setTimeout(resolve, TICK_MS));
  const hasLanded = Date.now() < until;
  await Promise.all(
    [["agent", agentId], ["agents"]].map((queryKey) => queries.invalidateQueries({ queryKey })),
  );
  return hasLanded;
}

/** `landing` says whether the page saw the change on chain. */
type OnSent = (sent: { landing: Promise<boolean> }) => void;

type Prepare = (typed: Typed) => Promise<Change>;

/** A form, or with no fields a button, that leads to a change. */
export function ChangeForm(props: {
  label: string;
  /** What a screen reader calls the button, where several have one label. */
  name?: string;
  tone?: "danger";
  prepare: Prepare;
  children?: ReactNode;
}): ReactNode {
  const { label, name, tone, prepare, children } = props;
  const form = useRef<HTMLFormElement>(null);
  const [isSent, setSent] = useState(false);
  const preparing = useMutation({ mutationFn: prepare, gcTime: 0 });
  return (
    <>
      <form
        ref={form}
        className={children ? "fields" : "lone"}
        onSubmit={(event) => {
          event.preventDefault();
          setSent(false);
          if (!preparing.isPending) preparing.mutate(typedIn(event.currentTarget));
        }}
      >
        {children}
        <button type="submit" className={tone} aria-label={name} aria-disabled={preparing.isPending}>
          {label}
        </button>
        {preparing.error && <Failure error={preparing.error} />}
        {isSent && children && <Progress status="success" error={null} />}
      </form>
      {preparing.data && (
        <Review
          change={preparing.data}
          onClose={preparing.reset}
          onSent={({ landing }) => {
            preparing.reset();
            form.current?.reset();
            setSent(true);
            void landing.then((hasLanded) => hasLanded && setSent(false));
          }}
        />
      )}
    </>
  );
}

function describeOpen({ open }: Change): string {
  if (!open || open.decisions?.length === 0) return "It cancels nothing.";
  const which = open.decisions
    ? count(open.decisions.length, "open decision")
    : "The open decisions could not be listed. Each";
  return `It cancels nothing. ${which} ${open.fate}.`;
}

function Review({ change, onClose, onSent }: { change: Change; onClose(): void; onSent: OnSent }): ReactNode {
  const { title, signer, terms, ifLate, open, transactions } = change;
  const { address, wallet } = useSession();
  const isContract = useIsContract(signer);
  const cautions = [...(change.cautions ?? []), ...(isContract && ifLate ? [ifLate] : [])];
  const canSign = wallet && address === signer;
  return (
    <Dialog title={`${title}?`} onClose={onClose}>
      <ul className="terms">
        {terms.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {cautions.map((caution) => (
        <p key={caution} className="note warn">
          {caution}
        </p>
      ))}
      <p>{describeOpen(change)}</p>
      {Boolean(open?.decisions?.length) && (
        <ul className="rows">
          {open?.decisions?.slice(0, MAX_LISTED).map((decision) => (
            <DecisionRow key={decision.decisionId} decision={decision} note={undefined} />
          ))}
        </ul>
      )}
      {isContract && (
        <SafeFile
          safe={signer}
          transactions={transactions}
          terms={[`${title}.`, ...terms, ...cautions]}
          name={`quorate-agent-${change.agentId}`}
          before={change.before}
        />
      )}
      {isContract === false && !canSign && (
        <p className="note">
          Only <code>{signer}</code> can sign this. Sign in with its wallet.
        </p>
      )}
      <Buttons change={change} wallet={canSign ? wallet : undefined} onClose={onClose} onSent={onSent} />
    </Dialog>
  );
}

function Buttons(props: {
  change: Change;
  wallet: Wallet | undefined;
  onClose(): void;
  onSent: OnSent;
}): ReactNode {
  const { change, wallet, onClose, onSent } = props;
  const { transactions } = change;
  const queries = useQueryClient();
  // After a failure it goes on from the transaction that failed, so none is sent twice.
  const progress = useRef({ sent: 0, isBusy: false }).current;
  const sending = useMutation({
    async mutationFn({ send }: Wallet) {
      if (progress.sent === 0) await change.before?.();
      const before = await change.watch();
      for (const transaction of transactions.slice(progress.sent)) {
        await send(transaction);
        progress.sent++;
      }
      return { landing: showOnceLanded(queries, change, before) };
    },
    onSuccess: onSent,
    onError() {
      progress.isBusy = false;
    },
  });
  return (
    <>
      {wallet && transactions.length > 1 && (
        <p className="quiet">
          Your wallet asks {transactions.length} times: to{" "}
          {transactions.map((it) => it.description).join(", and to ")}.
        </p>
      )}
      {sending.isPending && <Busy>Waiting for your wallet…</Busy>}
      {sending.error && <Failure error={sending.error} />}
      {sending.error && progress.sent > 0 && (
        <p className="note warn">
          {progress.sent} of the {transactions.length} went before that. Sign again to send the rest.
        </p>
      )}
      {wallet ? (
        <Answers
          label="Sign and send"
          tone="primary"
          onNo={onClose}
          onYes={() => {
            if (progress.isBusy) return;
            progress.isBusy = true;
            sending.mutate(wallet);
          }}
        />
      ) : (
        <button type="button" onClick={onClose}>
          Close
        </button>
      )}
    </>
  );
}
