import { resolvePayeeOf } from "@quorate/forms/payee";
import type { AgentScope } from "@quorate/forms/scope";
import { type AddressBook, payeeNameOf } from "@quorate/protocol";
import type { ReactNode } from "react";
import type { Address } from "viem";
import { type Change, ChangeForm } from "../../../parts/change.tsx";
import { describePayee, Field, Payee } from "../../../parts/fields.tsx";
import { Card } from "../../../parts/layout.tsx";
import { count } from "../../../words/text.ts";
import { changePolicy, type Section } from "./policy.ts";

export function Payees({ editor, policy, book }: Section & { book: AddressBook | undefined }): ReactNode {
  const { anyPayee, payees } = policy;

  async function add(scope: AgentScope, typed: string): Promise<Change> {
    const payee = await resolvePayeeOf(scope, typed);
    return changePolicy(scope, policy, {
      title: "List a payee",
      terms: [`${describePayee(book, payee)} may be paid unattended, within the budgets.`],
      fields: { payees: [...new Set([...payees, payee])] },
    });
  }
  const remove = (scope: AgentScope, payee: Address): Promise<Change> =>
    changePolicy(scope, policy, {
      title: "Take a payee off the list",
      terms: [`${describePayee(book, payee)} is no longer listed.`],
      cautions: anyPayee ? ["It can still be paid unattended, as anyone can."] : [],
      fields: { payees: payees.filter((it) => it !== payee) },
    });
  const toggle = (scope: AgentScope): Promise<Change> =>
    changePolicy(scope, policy, {
      title: anyPayee ? "Allow only listed payees" : "Allow any payee",
      terms: [
        anyPayee
          ? `The list has ${count(payees.length, "payee")}. A payment to anyone else will wait for the approver.`
          : "Anyone may be paid unattended, within the budgets.",
      ],
      cautions: anyPayee ? [] : ["An agent that is fooled could then pay a whole budget to a stranger."],
      fields: { anyPayee: !anyPayee },
    });

  return (
    <Card title="Payees">
      <div className="line spread">
        <p className="quiet">
          {anyPayee
            ? "Anyone may be paid unattended, within the budgets."
            : "A payment to anyone who is not listed here waits for the approver."}
        </p>
        {editor && (
          <ChangeForm
            label={anyPayee ? "Allow only listed payees" : "Allow any payee"}
            prepare={() => toggle(editor)}
          />
        )}
      </div>
      <ul className="entries">
        {payees.map((payee) => (
          <li key={payee}>
            <Payee address={payee} name={payeeNameOf(book, payee)} />
            {editor && (
              <ChangeForm
                label="Remove"
                name={`Remove ${payeeNameOf(book, payee) ?? payee} from the payees`}
                prepare={() => remove(editor, payee)}
              />
            )}
          </li>
        ))}
      </ul>
      {editor && (
        <details>
          <summary>List a payee</summary>
          <ChangeForm label="Review" prepare={(typed) => add(editor, typed("payee"))}>
            <Field
              label="Payee"
              name="payee"
              hint="A name in the address book, an address or an ENS name"
              suggestions={book?.entries.map(({ name }) => name)}
            />
          </ChangeForm>
        </details>
      )}
    </Card>
  );
}
