import { resolveMandate } from "@quorate/forms/mandate";
import { planGrant, revokeTransactions } from "@quorate/forms/mandate-changes";
import type { AgentScope } from "@quorate/forms/scope";
import { resolveAddress } from "@quorate/home/parse/address";
import { type AddressBook, type Agent, payeeNameOf } from "@quorate/protocol";
import { type Connection, getMandate, getPin, runOf } from "@quorate/sdk";
import { type Asset, formatAmount } from "@quorate/sdk/internal";
import type { ReactNode } from "react";
import { type ShownMandate, useMandates } from "../../../data/finance.ts";
import { useNetwork } from "../../../data/network.ts";
import { type Change, ChangeForm, findOpen } from "../../../parts/change.tsx";
import { Choice, describePayee, Field, Payee, type Typed } from "../../../parts/fields.tsx";
import { Card, Fact } from "../../../parts/layout.tsx";
import { Loaded } from "../../../parts/states.tsx";
import { Party, Time } from "../../../parts/values.tsx";
import { count, nameOf } from "../../../words/text.ts";
import { describeLimits, periodOptions } from "./budgets.tsx";

type Book = AddressBook | undefined;

async function grant(scope: AgentScope, book: Book, typed: Typed): Promise<Change> {
  const { connection, agent } = scope;
  const funder = await resolveAddress(connection, typed("funder"));
  const { timestamp: now } = await getPin(connection);
  const options = {
    budget: `${typed("perPeriod")} ${typed("asset")}`,
    per: `${typed("period")}s`,
    for: `${typed("days")}d`,
    payees: typed("payees"),
    ...(typed("perDecision") && { perDecision: typed("perDecision") }),
  };
  const resolved = await resolveMandate(scope, options, now);
  const { mandate } = resolved;
  const asset: Asset = { ...resolved.asset, name: resolved.asset.symbol, isListed: true };
  const { id, added, transactions, warnings } = await planGrant(scope, { ...resolved, funder, now });
  return {
    agentId: agent.agentId,
    title: `Give ${nameOf(agent)} a mandate`,
    signer: funder,
    terms: [
      `It may pay from ${funder} up to ${describeLimits(mandate, asset)}, until ${new Date(mandate.end * 1_000).toUTCString()}.`,
      ...mandate.payees.map((payee) => `It may pay ${describePayee(book, payee)}.`),
      ...(added > 0n
        ? [
            `The allowance of the Mandates contract in ${asset.address} grows by ${formatAmount(added, asset)}.`,
          ]
        : []),
    ],
    cautions: warnings,
    transactions,
    watch: async () => (await getMandate(connection, id))?.version ?? 0,
  };
}

async function revoke(
  connection: Connection,
  agent: Agent,
  { mandate, asset }: ShownMandate,
): Promise<Change> {
  const { agentId, funder, token } = mandate;
  const [transactions, open] = await Promise.all([
    revokeTransactions(connection, [mandate]),
    findOpen(connection, agentId),
  ]);
  const under = open?.filter(({ action }) => {
    const run = runOf(connection, action);
    return run?.funder === funder && run.lines[0]?.asset === token;
  });
  return {
    agentId,
    title: `Revoke the mandate of ${nameOf(agent)}`,
    signer: funder,
    terms: [
      `It can no longer pay ${asset.name} from ${funder}.`,
      ...(transactions.length > 1 ? ["The allowance of the Mandates contract ends too."] : []),
    ],
    open: {
      decisions: under ?? null,
      fate: "under it can no longer be paid, unless a new mandate is granted in time",
    },
    transactions,
    watch: async () => (await getMandate(connection, mandate))?.live ?? false,
  };
}

export function Mandates({
  agent,
  scope,
  book,
}: {
  agent: Agent;
  scope: AgentScope | undefined;
  book: Book;
}): ReactNode {
  const { connection, site } = useNetwork();
  const query = useMandates(agent.agentId);
  if (!connection.deployment.contracts.Mandates) return null;
  return (
    <Card title="Mandates">
      <p className="quiet">
        {query.data?.length === 0 && "There is none. "}A mandate lets the agent pay from another wallet, such
        as a Safe, within that wallet's own limits.
      </p>
      <Loaded query={query}>
        {(mandates) => (
          <ul className="entries">
            {mandates.map((shown) => (
              <li key={`${shown.mandate.funder} ${shown.mandate.token}`}>
                <Terms {...shown} book={book} />
                <ChangeForm
                  label="Revoke"
                  name={`Revoke the ${shown.asset.name} mandate of ${shown.mandate.funder}`}
                  tone="danger"
                  prepare={() => revoke(connection, agent, shown)}
                />
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      {scope && (
        <details>
          <summary>Grant a mandate</summary>
          <ChangeForm label="Review" prepare={(typed) => grant(scope, book, typed)}>
            <Field
              label="Funder"
              name="funder"
              defaultValue={scope.nodes.signer.address}
              hint="Your address, or a Safe's"
            />
            <Field
              label="Token"
              name="asset"
              suggestions={Object.keys(site.tokens)}
              hint="Its symbol or its address"
            />
            <Field label="Most in a period" name="perPeriod" inputMode="decimal" />
            <Choice label="Period" name="period" options={periodOptions} />
            <Field
              label="Most at a time"
              name="perDecision"
              inputMode="decimal"
              required={false}
              hint="The same, if left empty"
            />
            <Field label="Days that it lasts" name="days" type="number" min={1} defaultValue={365} />
            <Field label="Payees" name="payees" hint="Names or addresses, with commas between" />
          </ChangeForm>
        </details>
      )}
    </Card>
  );
}

function Terms({ mandate, asset, book }: ShownMandate & { book: Book }): ReactNode {
  const { funder, payees, spent, windowEnd, end } = mandate;
  return (
    <dl>
      <Fact label="Funder">
        <Party address={funder} />
      </Fact>
      <Fact label="Limit">
        {describeLimits(mandate, asset)}
        {!asset.isListed && <code> {asset.address}</code>}
        {windowEnd > 0 && (
          <small>
            {formatAmount(spent, asset)} used. Starts afresh <Time seconds={windowEnd} />
          </small>
        )}
      </Fact>
      <Fact label="Until">
        <Time seconds={end} />
      </Fact>
      <Fact label="May pay">
        <details>
          <summary>{count(payees.length, "payee")}</summary>
          {payees.map((payee) => (
            <Payee key={payee} address={payee} name={payeeNameOf(book, payee)} />
          ))}
        </details>
      </Fact>
    </dl>
  );
}
