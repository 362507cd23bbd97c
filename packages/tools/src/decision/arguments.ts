// The contract lists a call by its target and selector alone. Committers hold it to its `args`.
import type { Action, ArgumentRule, ListedCall } from "@quorate/protocol";
import {
  type AbiFunction,
  type AbiParameter,
  type Address,
  decodeAbiParameters,
  encodeAbiParameters,
  type Hex,
  parseAbiItem,
  toFunctionSelector,
} from "viem";

type Parties = { account: Address; payees: readonly Address[] };

/** Why a call's arguments make it wait for the approver, if its function has entries and it fits none. */
export function flagsOfArguments(
  calls: readonly ListedCall[],
  { target, data }: Action,
  parties: Parties,
): string[] {
  const entries = calls
    .filter((call) => call.target === target)
    .map(({ signature, args }) => ({ signature, args, item: functionOf(signature) }))
    // An entry that cannot be read restricts every call to its target.
    .filter(({ item }) => !item || data.startsWith(toFunctionSelector(item)));
  const encoded: Hex = `0x${data.slice(10)}`;
  const isAllowed = entries.some(({ item, args }) => {
    const values = item && decodeExactly(item.inputs, encoded);
    return item && values && allFit(args, item.inputs, values, parties);
  });
  const [first] = entries;
  return first && !isAllowed
    ? [`Its arguments are not those that the policy lists for ${first.signature}.`]
    : [];
}

function functionOf(signature: string): AbiFunction | undefined {
  try {
    return parseAbiItem(`function ${signature}` as string) as AbiFunction;
  } catch {
    return undefined;
  }
}

/** The values, if `encoded` is their one standard encoding. A contract might read any other differently. */
function decodeExactly(parameters: readonly AbiParameter[], encoded: Hex): readonly unknown[] | undefined {
  try {
    const values = decodeAbiParameters(parameters, encoded);
    return encodeAbiParameters(parameters, values) === encoded ? values : undefined;
  } catch {
    return undefined;
  }
}

function allFit(
  rules: readonly ArgumentRule[],
  parameters: readonly AbiParameter[],
  values: readonly unknown[],
  parties: Parties,
): boolean {
  return (
    rules.length === parameters.length &&
    rules.every((rule, index) => fits(rule, parameters[index] as AbiParameter, values[index], parties))
  );
}

function fits(rule: ArgumentRule, parameter: AbiParameter, value: unknown, parties: Parties): boolean {
  if (rule === "any") return true;
  if (rule === "self") return value === parties.account;
  if (rule === "payee") return parties.payees.includes(value as Address);
  if (!Array.isArray(rule)) return encodeAbiParameters([parameter], [value]) === rule.equals;

  const values = Object.values(value as object);
  const [, type] = /^(.+)\[\d*\]$/.exec(parameter.type) ?? [];
  if (type)
    return allFit(
      rule,
      values.map(() => ({ ...parameter, type })),
      values,
      parties,
    );
  return "components" in parameter && allFit(rule, parameter.components, values, parties);
}
