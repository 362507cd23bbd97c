import { resolveAsset } from "@quorate/forms/asset";
import { MAX_BUDGETS, parseLimit, periods } from "@quorate/forms/budget";
import { resolveInBook } from "@quorate/forms/payee";
import type { Home } from "@quorate/home/open";
import { quote } from "@quorate/home/parse/typed";
import { type Agent, hashAddressBook, invalidInput, isQuorateError, sameJson } from "@quorate/protocol";
import { type Budget, type Policy, resolveAgent, runCalls } from "@quorate/sdk";
import { purchaseCall } from "@quorate/sdk/internal";
import { resolveCalls } from "./calls.ts";
import { type Names, resolveAudience } from "./definition.ts";
import type { AgentFile } from "./file.ts";

const periodKeys = Object.keys(periods) as (keyof typeof periods)[];

/** What an agent has until its owner sets a policy: everything waits for the owner. */
export const noPolicy: Policy = { budgets: [], anyPayee: false, payees: [], calls: [], approver: 0 };

export async function resolveHuman({ connection }: Home, typed: string): Promise<Agent> {
  const agent = await resolveAgent(connection, typed).catch((error) => {
    if (!isQuorateError(error, "not_found")) throw error;
    throw invalidInput(`There is no agent ${quote(typed)}. Create it first, from a file with "role: human".`);
  });
  if (agent.role !== "human")
    throw invalidInput(`${agent.name} has the role ${agent.role}. Name a human agent.`);
  return agent;
}

export async function resolvePolicy(
  home: Home,
  { fields, source }: AgentFile,
  names: Names,
): Promise<Policy> {
  const book = names.book && { addressBook: hashAddressBook(names.book) };
  if (!fields.policy) return { ...noPolicy, ...book };
  const { payees: typedPayees = ["anyone"], approver } = fields.policy;
  if (fields.policy.budgets.length > MAX_BUDGETS) {
    throw source.errorAt(["policy", "budgets"], `There are too many budgets. Keep at most ${MAX_BUDGETS}.`);
  }

  const budgets: Budget[] = [];
  for (const [index, typed] of fields.policy.budgets.entries()) {
    const path = ["policy", "budgets", index];
    const asset = await source.at([...path, "asset"], () => resolveAsset(home, typed.asset));
    if (budgets.some((it) => it.asset === asset.address)) {
      throw source.errorAt(path, `${asset.symbol} has two budgets. Keep one.`);
    }
    const [key, rival] = periodKeys.filter((it) => typed[it] !== undefined);
    if (!key)
      throw source.errorAt(
        path,
        `The budget of ${asset.symbol} has no limit. Add "perDay", "perWeek" or "perMonth".`,
      );
    if (rival)
      throw source.errorAt(
        [...path, rival],
        `The budget of ${asset.symbol} can have only one period. Keep "${key}" or "${rival}".`,
      );
    const limit = typed[key] as string;
    const perPeriod = await source.at([...path, key], () => parseLimit(limit, asset));
    const perDecision = await source.at([...path, "perDecision"], () =>
      parseLimit(typed.perDecision ?? limit, asset),
    );
    budgets.push({ asset: asset.address, perDecision, perPeriod, period: periods[key] });
  }

  const listed = (await resolveCalls(home, { fields, source })).map(({ target, selector }) => ({
    target,
    selector,
  }));
  const buying = fields.purchases?.length
    ? [await source.at(["purchases"], () => purchaseCall(home.connection))]
    : [];
  const calls = [...listed, ...runCalls(home.connection), ...buying].filter(
    (call, index, all) => all.findIndex((it) => sameJson(it, call)) === index,
  );

  const payees = await resolveAudience(source, ["policy", "payees"], typedPayees, (it) =>
    resolveInBook(home, names, it),
  );
  const human = approver && (await source.at(["policy", "approver"], () => resolveHuman(home, approver)));
  return {
    budgets,
    anyPayee: payees === "anyone",
    payees: payees === "anyone" ? [] : payees,
    calls,
    approver: human ? human.agentId : 0,
    ...book,
  };
}
