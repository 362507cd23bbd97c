import { formatSum } from "@quorate/forms/asset";
import { fundTransaction, resolveHeldSum } from "@quorate/forms/funds";
import type { AgentScope } from "@quorate/forms/scope";
import { resolveAddress } from "@quorate/home/parse/address";
import type { Agent } from "@quorate/protocol";
import { getBalance } from "@quorate/sdk";
import type { ReactNode } from "react";
import { useSymbols } from "../../../data/finance.ts";
import { type Change, ChangeForm } from "../../../parts/change.tsx";
import { Choice, Field, type Typed } from "../../../parts/fields.tsx";
import { Card } from "../../../parts/layout.tsx";
import { nameOf } from "../../../words/text.ts";

async function fund({ home, connection, agent }: AgentScope, typed: Typed): Promise<Change> {
  const holder = await resolveAddress(connection, typed("from"));
  const sum = await resolveHeldSum(home, {
    words: [typed("amount"), typed("asset")],
    send: undefined,
    holder,
  });
  return {
    agentId: agent.agentId,
    title: `Fund ${nameOf(agent)}`,
    signer: holder,
    terms: [
      `${formatSum(sum.amount, sum.asset)} goes from ${holder} to the agent's wallet, ${agent.account}.`,
    ],
    cautions: holder === agent.owner ? [] : [`Only the agent's owner, ${agent.owner}, can take it back.`],
    transactions: [fundTransaction(sum, agent)],
    watch: () => getBalance(connection, sum.asset.address, agent.account),
  };
}

export function Funding({ agent, scope }: { agent: Agent; scope: AgentScope | undefined }): ReactNode {
  const symbols = useSymbols();
  return (
    <Card title="Funding">
      <p className="quiet">
        Anyone can send to the agent's wallet, <code>{agent.account}</code>, on this chain.
      </p>
      {scope && (
        <details>
          <summary>Send it funds</summary>
          <ChangeForm label="Review" prepare={(typed) => fund(scope, typed)}>
            <Field label="Amount" name="amount" inputMode="decimal" />
            <Choice label="Asset" name="asset" options={symbols.map((it) => [it, it])} />
            <Field
              label="From"
              name="from"
              defaultValue={scope.nodes.signer.address}
              hint="Your address, or a Safe's"
            />
          </ChangeForm>
        </details>
      )}
    </Card>
  );
}
