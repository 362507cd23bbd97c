import { type AddressBook, payeeNameOf } from "@quorate/protocol";
import { type ComponentProps, type ReactNode, useId } from "react";
import type { Address } from "viem";

/** What a form's fields hold, by name, without spaces at the ends. One that is absent or unticked is empty. */
export type Typed = (name: string) => string;

export function typedIn(form: HTMLFormElement): Typed {
  const data = new FormData(form);
  return (name) => String(data.get(name) ?? "").trim();
}

type FieldProps = ComponentProps<"input"> & {
  label: string;
  hint?: string;
  suggestions?: readonly string[] | undefined;
};

export function Field({ label, hint, suggestions, ...input }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        required
        autoComplete="off"
        spellCheck={false}
        aria-describedby={hint && `${id}-hint`}
        list={suggestions && `${id}-list`}
        {...input}
      />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((it) => (
            <option key={it} value={it} />
          ))}
        </datalist>
      )}
    </div>
  );
}

/** `options` are each a value and its words. */
export function Choice({
  label,
  options,
  ...select
}: ComponentProps<"select"> & { label: string; options: readonly (readonly [string, string])[] }): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} {...select}>
        {options.map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A name is the owner's word, so the whole address always stands beside it. */
export function Payee({ address, name }: { address: Address; name: string | null | undefined }): ReactNode {
  return (
    <span className="stack">
      {name && <bdi>{name}</bdi>}
      <code className={name ? "quiet" : undefined}>{address}</code>
    </span>
  );
}

export function describePayee(book: Pick<AddressBook, "entries"> | undefined, address: Address): string {
  const name = payeeNameOf(book, address);
  return name ? `${name}, ${address}` : address;
}
