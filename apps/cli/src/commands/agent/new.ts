import { existsSync, writeFileSync } from "node:fs";
import { shellPath } from "@quorate/home/files";
import { looksLikeName, parseAddress } from "@quorate/home/parse/address";
import { parseAmount, splitAmount } from "@quorate/home/parse/amount";
import { quote } from "@quorate/home/parse/typed";
import { type BookEntry, faultOfEntries, invalidInput, isQuorateError } from "@quorate/protocol";
import { formatUnits } from "viem";
import { label } from "../../agents/file.ts";
import { type Answers, templateOf } from "../../agents/template.ts";
import type { Output } from "../../output/terminal.ts";
import type { Context, Input } from "../command.ts";

type Options = Partial<Record<"payees" | "budget" | "per" | "perDecision" | "approver" | "file", string>>;
type Sum = { asset: string; units: bigint };

/** The token's real decimals are checked when the agent is created, since this command needs no network. */
const DECIMALS = 18;

const KEYS = new Map([
  ["day", "perDay"],
  ["1d", "perDay"],
  ["week", "perWeek"],
  ["7d", "perWeek"],
  ["month", "perMonth"],
  ["30d", "perMonth"],
]);

function parseLabel(typed: string): string {
  const { data, error } = label.safeParse(typed);
  if (data) return data;
  throw invalidInput(`${quote(typed)} ${error?.issues[0]?.message}.`);
}

function addPayees(known: Answers["payees"], typed: string): Answers["payees"] {
  const added = typed.split(",").map((item) => {
    const [, name, payee = ""] = /^(.*[^\s=:])[\s=:]+([^\s=:]+)$/.exec(item.trim()) ?? [];
    if (!name) throw invalidInput(`${quote(item)} is not a name and an address. Write it like nimbus=0x….`);
    return { name: name.normalize(), address: looksLikeName(payee) ? payee : parseAddress(payee) };
  });
  const payees = [...known, ...added];
  const found = faultOfEntries(payees as BookEntry[]);
  if (found) throw invalidInput(`The name ${quote(payees[found.index]?.name ?? "")} ${found.fault}.`);
  return payees;
}

function parseSum(typed: string, fallback = ""): Sum {
  const parts = splitAmount(typed);
  const asset = parts.asset || fallback;
  const units = parseAmount(parts.amount, { symbol: asset || "a token", decimals: DECIMALS });
  if (!asset) throw invalidInput(`${quote(typed)} has no asset. Write it like "5000 USDC".`);
  return { asset, units };
}

function parsePeriod(typed: string): string {
  const key = KEYS.get(typed.trim().toLowerCase());
  if (key) return key;
  throw invalidInput(`${quote(typed)} is not a budget's period. Write day, week or month.`);
}

function parsePerDecision(typed: string, budget: Sum): bigint {
  const { asset, units } = parseSum(typed, budget.asset);
  if (asset.toLowerCase() === budget.asset.toLowerCase() && units <= budget.units) return units;
  throw invalidInput(
    `${quote(typed)} is not within the budget. Give at most ${formatUnits(budget.units, DECIMALS)} ${budget.asset}.`,
  );
}

/** A flag's value, or else the answer at a terminal, which is asked again until it is valid. Blank is `undefined`. */
async function obtain<Value>(
  output: Output,
  flag: string | undefined,
  question: string,
  parse: (typed: string) => Value,
): Promise<Value | undefined> {
  if (flag !== undefined) return parse(flag);
  for (;;) {
    const typed = await output.prompt?.(question);
    try {
      return typed ? parse(typed) : undefined;
    } catch (error) {
      if (!isQuorateError(error, "invalid_input")) throw error;
      output.progress(error.message);
    }
  }
}

async function obtainPayees(output: Output, flag: string | undefined): Promise<Answers["payees"]> {
  if (flag !== undefined) return addPayees([], flag);
  for (let payees: Answers["payees"] = []; ; ) {
    const question = `${payees.length > 0 ? "Another" : "A"} payee, like nimbus 0x… (blank to go on):`;
    const more = await obtain(output, undefined, question, (typed) => addPayees(payees, typed));
    if (!more) return payees;
    payees = more;
  }
}

async function obtainBudget(output: Output, options: Options): Promise<Answers["budget"]> {
  const sum = await obtain(output, options.budget, "Its budget, like 5000 USDC (blank for none):", parseSum);
  if (!sum) {
    if ((options.per ?? options.perDecision) === undefined) return undefined;
    throw invalidInput('--per and --per-decision need a budget. Add one, like --budget "5000 USDC".');
  }
  const key = await obtain(
    output,
    options.per,
    "For each day, week or month (blank for month):",
    parsePeriod,
  );
  const question = "The most in one decision (blank for the whole budget):";
  const most = await obtain(output, options.perDecision, question, (typed) => parsePerDecision(typed, sum));
  return {
    asset: sum.asset,
    key: key ?? "perMonth",
    perPeriod: formatUnits(sum.units, DECIMALS),
    perDecision: formatUnits(most ?? sum.units, DECIMALS),
  };
}

export async function run(
  { output }: Context,
  { args: [typed], options }: Input<[string], Options>,
): Promise<void> {
  const name = parseLabel(typed);
  const { file = `${name}.yaml` } = options;
  if (existsSync(file)) throw invalidInput(`${file} exists. Edit it, or name another with --file.`);
  const payees = await obtainPayees(output, options.payees);
  const budget = await obtainBudget(output, options);
  const approver = await obtain(
    output,
    options.approver,
    "The human agent who signs the rest (blank for you):",
    (it) => it.trim(),
  );
  try {
    writeFileSync(file, templateOf({ name, payees, budget, approver }), { mode: 0o600, flag: "wx" });
  } catch (error) {
    throw invalidInput(
      `${file} cannot be written (${(error as NodeJS.ErrnoException).code}). Check the path.`,
    );
  }
  output.result({ file }, [
    `Wrote ${file}.`,
    budget && payees.length > 0
      ? "Its listed payees are paid within the budget. Any other payment waits for a signature."
      : "Until it has both a payee and a budget, every payment waits for a signature.",
    `Read it, and then run: quorate agent create ${shellPath(file)}`,
  ]);
}
