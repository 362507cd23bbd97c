// The policy's listed calls: their `args`, which committers enforce, and what the owner should know on listing one.

import type { Home } from "@quorate/home/open";
import { resolvePayee } from "@quorate/home/parse/address";
import { quote } from "@quorate/home/parse/typed";
import { type ArgumentRule, invalidInput, type ListedCall } from "@quorate/protocol";
import {
  type AbiFunction,
  type AbiParameter,
  type Address,
  encodeAbiParameters,
  type Hex,
  toFunctionSignature,
} from "viem";
import { isSelector, parseScalar, parseSelector, parseSignature } from "../input/call.ts";
import type { AgentFile } from "./file.ts";

/** `item` is missing if the file gives a bare selector, and `args` if it allows any. */
type Entry = {
  target: Address;
  selector: Hex;
  item?: AbiFunction | undefined;
  args?: ArgumentRule[] | undefined;
};

export async function resolveCalls(home: Home, { fields, source }: AgentFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  const paysAnyone = fields.policy?.payees?.some((it) => it.toLowerCase() === "anyone") ?? true;
  for (const [index, typed] of (fields.policy?.calls ?? []).entries()) {
    const path = ["policy", "calls", index];
    const target = await source.at([...path, "target"], () => resolvePayee(home, typed.target));
    const selector = await source.at([...path, "function"], () => parseSelector(typed.function));
    const item = isSelector(typed.function) ? undefined : parseSignature(typed.function);
    const args = await source.at([...path, "args"], () => {
      if (!typed.args) return undefined;
      if (!item)
        throw invalidInput('A selector does not say what its "args" are. Write the function\'s signature.');
      return resolveRules(home, item.inputs, typed.args, toFunctionSignature(item));
    });
    if (paysAnyone && args?.some(namesPayee)) {
      const message =
        '"payee" means one of the listed "payees", and none is listed. List them, or write "any".';
      throw source.errorAt([...path, "args"], message);
    }
    const twin = entries.find((it) => it.target === target && it.selector === selector);
    if (twin && Boolean(twin.args) !== Boolean(args)) {
      throw source.errorAt(
        path,
        `${quote(typed.function)} is listed both with "args" and without, which allows any. Keep one.`,
      );
    }
    entries.push({ target, selector, item, args });
  }
  return entries;
}

function namesPayee(rule: ArgumentRule): boolean {
  return Array.isArray(rule) ? rule.some(namesPayee) : rule === "payee";
}

/** What the definition holds of them. */
export function restrictionsOf(entries: readonly Entry[]): ListedCall[] | undefined {
  const restricted = entries.flatMap(({ target, item, args }) =>
    item && args ? { target, signature: toFunctionSignature(item), args } : [],
  );
  return restricted.length > 0 ? restricted : undefined;
}

async function resolveRules(
  home: Home,
  parameters: readonly AbiParameter[],
  typed: readonly unknown[],
  of: string,
): Promise<ArgumentRule[]> {
  if (typed.length !== parameters.length) {
    throw invalidInput(
      `${of} takes ${parameters.length} values, and "args" has ${typed.length}. Give one for each, or "any".`,
    );
  }
  return Promise.all(parameters.map((parameter, index) => resolveRule(home, parameter, typed[index])));
}

async function resolveRule(home: Home, parameter: AbiParameter, typed: unknown): Promise<ArgumentRule> {
  const { type } = parameter;
  const word = typeof typed === "string" ? typed.trim().toLowerCase() : undefined;
  if (word === "any") return word;
  const inner = innerOf(parameter, Array.isArray(typed) ? typed.length : 0);
  if (inner) {
    if (Array.isArray(typed)) return resolveRules(home, inner, typed, `The ${type}`);
    throw invalidInput(`A ${type} needs a list in "args". Write one like [any, self], or "any".`);
  }
  if (typeof typed !== "string" || word === "")
    throw invalidInput(`A ${type} needs one value in "args". Give one, or "any".`);
  if (word === "self" || word === "payee") {
    if (type === "address") return word;
    throw invalidInput(
      `"${word}" means an address, but this parameter is a ${type}. Check the order of "args".`,
    );
  }
  const value = type === "address" ? await resolvePayee(home, typed) : parseScalar(type, typed);
  return { equals: encodeAbiParameters([parameter], [value]) };
}

/** The parameters inside a tuple, or inside an array that has `length` items unless its type says otherwise. */
function innerOf(parameter: AbiParameter, length: number): readonly AbiParameter[] | undefined {
  const [, type, fixed] = /^(.+)\[(\d*)\]$/.exec(parameter.type) ?? [];
  if (type)
    return Array.from({ length: fixed ? Math.min(Number(fixed), 256) : length }, () => ({
      ...parameter,
      type,
    }));
  return "components" in parameter ? parameter.components : undefined;
}

/** The types of the values that a rule leaves free. */
function freeTypes(parameter: AbiParameter, rule: ArgumentRule = "any"): string[] {
  const rules = Array.isArray(rule) ? rule : undefined;
  if (rule !== "any" && !rules) return [];
  const inner = innerOf(parameter, rules?.length ?? 1);
  return inner?.flatMap((it, index) => freeTypes(it, rules?.[index])) ?? [parameter.type];
}

/** What a caller could do with these types. A bridge names its recipient in a `bytes32`. */
function powersOf(types: string[]): string {
  return [
    ...(types.some((type) => /^(address|bytes20|bytes32)$/.test(type)) ? ["name a recipient"] : []),
    ...(types.includes("bytes") ? ["hide another call"] : []),
  ].join(" or ");
}

const BEYOND = "beyond the budgets and the payee list";

/** A warning for each listed call through which value can leave past the policy. */
export function warningsOf(entries: readonly Entry[]): string[] {
  const warnings = entries.flatMap(({ target, selector, item, args }) => {
    const call = `The listed call ${item ? toFunctionSignature(item) : selector} on ${target}`;
    const stolen = `a compromised committee could send anyone whatever the account can reach through it, ${BEYOND}`;
    if (!item)
      return `${call} may name a recipient or hide another call, and if so ${stolen}. Write its signature.`;
    const powers = powersOf(item.inputs.flatMap((input) => freeTypes(input)));
    if (!powers) return [];
    const isFree = powersOf(item.inputs.flatMap((input, index) => freeTypes(input, args?.[index])));
    return isFree
      ? `${call} can ${isFree}. Honest committers hold it if a stranger gains by it, but the chain does not, so ${stolen}. Narrow it with "args", or leave it to the approver.`
      : `${call} can ${powers}. Honest committers enforce its "args", but the chain does not, so ${stolen}.`;
  });
  return [...new Set(warnings)];
}
