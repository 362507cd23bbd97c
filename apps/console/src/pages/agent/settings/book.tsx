import { byName, faultOfBook } from "@quorate/forms/address-book";
import type { AgentScope } from "@quorate/forms/scope";
import { resolveAddress } from "@quorate/home/parse/address";
import { quote } from "@quorate/home/parse/typed";
import {
  type AddressBook,
  type BookEntry,
  findPayee,
  invalidInput,
  MAX_BOOK_ENTRIES,
  randomHash,
  sameJson,
} from "@quorate/protocol";
import type { Policy } from "@quorate/sdk";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { findUnpublished } from "../../../data/book.ts";
import { type Change, ChangeForm } from "../../../parts/change.tsx";
import { Field, Payee, type Typed } from "../../../parts/fields.tsx";
import { Card } from "../../../parts/layout.tsx";
import { Withheld } from "../../../wallet/sign-in.tsx";
import { changePolicy, type Section } from "./policy.ts";

type Shown = { editor: AgentScope; policy: Policy; entries: BookEntry[] };

/** Takes out `old`, puts in `added`, or both. An address that loses its name is no longer paid unattended. */
function changeBook(
  { editor, policy, entries: before }: Shown,
  { old, added, isListed }: { old?: BookEntry | undefined; added?: BookEntry; isListed?: boolean },
): Promise<Change> {
  const entries = [...before.filter((it) => it !== old), ...(added ? [added] : [])];
  if (entries.length > MAX_BOOK_ENTRIES)
    throw invalidInput(`The address book has room for ${MAX_BOOK_ENTRIES} names. Remove one first.`);
  const found = faultOfBook(entries);
  if (found) throw invalidInput(`The name ${quote(entries[found.index]?.name ?? "")} ${found.fault}.`);

  const gone = old && old.address !== added?.address ? old.address : undefined;
  const payees = [
    ...new Set([...policy.payees.filter((it) => it !== gone), ...(added && isListed ? [added.address] : [])]),
  ];
  const isSafe = editor.nodes.signer.address !== editor.agent.owner;
  return changePolicy(editor, policy, {
    title: added
      ? `${old ? "Change" : "Add"} ${added.name} in the address book`
      : `Remove ${old?.name} from the address book`,
    terms: [
      ...(added ? [`${added.name} means ${added.address}.`] : []),
      ...(gone ? [`${old?.name} no longer means ${gone}.`] : []),
      ...(added && isListed ? [`${added.address} may be paid unattended, within the budgets.`] : []),
      ...(gone && policy.payees.includes(gone) ? [`${gone} is taken off the list of payees.`] : []),
    ],
    cautions: [
      ...(gone
        ? ["A decision that is open still pays the old address, and a mandate that lists it still may."]
        : []),
      ...(isSafe
        ? [
            "Once the Safe has run it, open these settings again in this browser, which alone has the new book. No name works until then.",
          ]
        : []),
    ],
    book: { version: 1, salt: randomHash(), entries: entries.sort(byName) },
    ...(!sameJson(payees, policy.payees) && { fields: { payees } }),
  });
}

async function add(shown: Shown, typed: Typed): Promise<Change> {
  const added = {
    name: typed("name").normalize(),
    address: await resolveAddress(shown.editor.connection, typed("address")),
  };
  return changeBook(shown, { old: findPayee(shown, added.name), added, isListed: typed("isListed") !== "" });
}

export function Book({ editor, policy, query }: Section & { query: UseQueryResult<AddressBook> }): ReactNode {
  // A book that could not be read is never edited as if it were empty.
  const entries = policy.addressBook ? query.data?.entries : [];
  if (!entries) {
    return (
      <Card title="Address book">
        {findUnpublished(policy.addressBook) && (
          <p className="note warn">
            Only this browser has the new book. No name works until it has given that to the committee, for
            which your wallet signs passes.
          </p>
        )}
        <Withheld what="The address book" query={query} />
      </Card>
    );
  }
  const shown = editor && { editor, policy, entries };
  return (
    <Card title="Address book">
      <p className="quiet">
        {entries.length > 0
          ? "A name allows nothing by itself. Only the agent's readers see it."
          : "It has no names yet."}
      </p>
      <ul className="entries">
        {entries.map((old) => (
          <li key={old.name}>
            <Payee {...old} />
            {shown && (
              <ChangeForm
                label="Remove"
                name={`Remove ${old.name} from the address book`}
                prepare={async () => changeBook(shown, { old })}
              />
            )}
          </li>
        ))}
      </ul>
      {shown && (
        <details>
          <summary>Add a name, or change its address</summary>
          <ChangeForm label="Review" prepare={(typed) => add(shown, typed)}>
            <Field label="Name" name="name" />
            <Field label="Address" name="address" hint="Or an ENS name, which is looked up now" />
            <label className="option">
              <input type="checkbox" name="isListed" />
              Also list it as a payee
            </label>
          </ChangeForm>
        </details>
      )}
    </Card>
  );
}
