import type { TableFault } from "@quorate/forms/payments-file";
import type { AgentScope } from "@quorate/forms/scope";
import { type Agent, MAX_REFERENCE_LENGTH } from "@quorate/protocol";
import { useMutation } from "@tanstack/react-query";
import { Fragment, type ReactNode, useState } from "react";
import type { Address } from "viem";
import { useAddressBook } from "../../data/chain.ts";
import { useAgentScope, useMandates, useSymbols } from "../../data/finance.ts";
import { useNetwork } from "../../data/network.ts";
import { Choice, Field } from "../../parts/fields.tsx";
import { Card, Fact } from "../../parts/layout.tsx";
import { Busy, Empty, Failure } from "../../parts/states.tsx";
import { Words } from "../../parts/values.tsx";
import { SignIn } from "../../wallet/sign-in.tsx";
import { count } from "../../words/text.ts";
import { draftOf, type Way } from "./pay/draft.ts";
import { Review } from "./pay/review.tsx";

const ways: [Way, string][] = [
  ["one", "One payment"],
  ["file", "A spreadsheet"],
];

export function Pay({ agent }: { agent: Agent }): ReactNode {
  const scope = useAgentScope(agent);
  if (agent.role === "human") return <Empty title="This is a person">No node pays for a human agent.</Empty>;
  if (scope) return <Form scope={scope} />;
  return (
    <div className="note">
      <p>Each payment is signed by whoever proposes it, and the agent's owner says who may.</p>
      <SignIn label="Sign in to pay" />
    </div>
  );
}

function Form({ scope }: { scope: AgentScope }): ReactNode {
  const { agentId, paused } = scope.agent;
  const network = useNetwork();
  const symbols = useSymbols().map((it) => [it, it] as const);
  const book = useAddressBook(agentId);
  const funders = new Map<Address, string[]>();
  for (const { mandate, asset } of useMandates(agentId).data ?? [])
    funders.set(mandate.funder, [...(funders.get(mandate.funder) ?? []), asset.name]);
  const [way, setWay] = useState<Way>("one");
  const [isLocked, setLocked] = useState(false);
  const drafting = useMutation({
    mutationFn: (form: HTMLFormElement) => draftOf(network, scope, way, form),
    gcTime: 0,
  });
  const draft = drafting.data;

  return (
    <>
      <Card title="New payments">
        {paused && <p className="note warn">This agent is paused, so it pays nothing until it is resumed.</p>}
        {/* What was reviewed is dropped as soon as the form no longer says it. */}
        <form
          onChange={drafting.reset}
          onSubmit={(event) => {
            event.preventDefault();
            drafting.mutate(event.currentTarget);
          }}
        >
          <fieldset className="fields" disabled={isLocked}>
            <div className="line ways" role="radiogroup" aria-label="What to pay">
              {ways.map(([value, words]) => (
                <label key={value} className="option">
                  <input type="radio" name="way" checked={way === value} onChange={() => setWay(value)} />
                  {words}
                </label>
              ))}
            </div>
            {way === "one" ? (
              <Fragment key="one">
                <Field
                  label="Payee"
                  name="payee"
                  hint="A name in the address book, an address or an ENS name"
                  suggestions={book?.entries.map(({ name }) => name)}
                />
                <Field
                  label="Reference"
                  name="key"
                  maxLength={MAX_REFERENCE_LENGTH}
                  hint="Such as the invoice's number. A payee is paid once for each"
                />
                <Field label="Amount" name="amount" inputMode="decimal" />
                <Choice label="Asset" name="asset" options={symbols} />
              </Fragment>
            ) : (
              <Fragment key="file">
                <Field
                  label="Spreadsheet"
                  name="file"
                  type="file"
                  accept=".csv,.tsv,.txt,.xlsx"
                  hint="CSV or XLSX, headed payee, amount, asset and reference"
                />
                <Field
                  label="Name of the run"
                  name="key"
                  hint="Such as 2027-01. Under another name, rows with no reference are paid again"
                />
                <Choice
                  label="Asset of rows that name none"
                  name="asset"
                  options={[["", "None"], ...symbols]}
                />
              </Fragment>
            )}
            <Choice
              label="Pay from"
              name="from"
              options={[
                ["", "The agent's wallet"],
                ...[...funders].map(
                  ([funder, names]) => [funder, `${names.join(" and ")} mandate of ${funder}`] as const,
                ),
              ]}
            />
            <Field
              label="What it is for"
              name="text"
              required={false}
              hint="Optional. The agent and its approver read this"
            />
            <button type="submit">Review</button>
          </fieldset>
        </form>
        {drafting.isPending && <Busy>Checking each payment…</Busy>}
        {drafting.error && <Failure error={drafting.error} />}
      </Card>
      {draft &&
        ("faults" in draft ? (
          <Faults faults={draft.faults} />
        ) : (
          <Review scope={scope} draft={draft} onBusy={setLocked} />
        ))}
    </>
  );
}

function Faults({ faults }: { faults: readonly TableFault[] }): ReactNode {
  return (
    <Card title="Faults">
      <p className="note bad" role="alert">
        The file has {count(faults.length, "fault")}, so nothing was sent. Fix it, and choose it again.
      </p>
      <dl>
        {faults.map(({ row, message }) => (
          <Fact key={`${row} ${message}`} label={row ? `Row ${row}` : "The file"}>
            <Words>{message}</Words>
          </Fact>
        ))}
      </dl>
    </Card>
  );
}
