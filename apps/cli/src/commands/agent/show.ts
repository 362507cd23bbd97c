import { assetAt, formatSum } from "@quorate/forms/asset";
import { type OpenAgent, openAgent } from "@quorate/home/open";
import { type Definition, ETH, isQuorateError, payeeNameOf } from "@quorate/protocol";
import {
  type Budget,
  getApprover,
  getBalance,
  getDefinition,
  getHistoryHead,
  getPolicy,
  getSpent,
} from "@quorate/sdk";
import { describePeriod, withoutRunCalls } from "@quorate/sdk/internal";
import { findAddressBook } from "../../input/payee.ts";
import { describeLobe } from "../../output/interaction.ts";
import { table } from "../../output/table.ts";
import { count, quoted } from "../../output/terminal.ts";
import type { Context, Input } from "../command.ts";

/** What is on chain is shown to anyone. The definition is shown if the committee will give it. */
async function findDefinition({ connection, nodes, agent }: OpenAgent): Promise<Definition | undefined> {
  if (agent.role === "human") return undefined;
  return getDefinition(connection, nodes, agent).catch((error) => {
    if (isQuorateError(error)) return undefined;
    throw error;
  });
}

async function describeBudget({ home, connection, agent }: OpenAgent, budget: Budget): Promise<string> {
  const asset = await assetAt(home, budget.asset);
  const { spent } = await getSpent(connection, agent.agentId, budget.asset);
  const [perDecision, perPeriod, used] = [budget.perDecision, budget.perPeriod, spent].map((it) =>
    formatSum(it, asset),
  );
  return `${perDecision} a decision, ${perPeriod} ${describePeriod(budget.period)}; ${used} spent`;
}

export async function run(context: Context, { args: [name] }: Input<[string]>): Promise<void> {
  const opened = await openAgent(context, name);
  const { home, connection, agent } = opened;
  const [policy, approver, history, definition, book] = await Promise.all([
    getPolicy(connection, agent.agentId),
    getApprover(connection, agent.agentId),
    getHistoryHead(connection, agent.agentId),
    findDefinition(opened),
    findAddressBook(home, agent.agentId),
  ]);
  const assets = new Set([
    ETH,
    ...Object.values(home.config.tokens),
    ...policy.budgets.map(({ asset }) => asset),
  ]);
  const balances = await Promise.all(
    [...assets].map(async (asset) => {
      const { symbol, decimals } = await assetAt(home, asset);
      return { asset, symbol, decimals, amount: await getBalance(connection, asset, agent.account) };
    }),
  );
  const budgets = await Promise.all(policy.budgets.map((budget) => describeBudget(opened, budget)));

  const calls = withoutRunCalls(connection, policy.calls);
  const rows = [
    ["Owner", agent.owner],
    ["Account", agent.account],
    ["Balance", balances.map((it) => formatSum(it.amount, it)).join(", ")],
  ];
  if (agent.speaksFor) rows.push(["Speaks for", `agent ${agent.speaksFor}`]);
  if (agent.role !== "human") {
    rows.push(
      [
        "Lobe",
        definition ? describeLobe(definition.lobe) : "unknown: the committee did not give its definition",
      ],
      [
        "History",
        `${count(history.length, "interaction")}, with committee ${agent.committeeId}, in epoch ${agent.epoch}`,
      ],
      ...(budgets.length > 0 ? budgets : ["none, so all spending waits for the approver"]).map((it) => [
        "Budget",
        it,
      ]),
      [
        "Payees",
        policy.anyPayee
          ? "anyone"
          : policy.payees.map((it) => payeeNameOf(book, it) ?? it).join(", ") || "nobody",
      ],
      ...(book?.entries ?? []).map(({ name, address }) => ["Name", `${name}, ${address}`]),
      ...calls.map(({ target, selector }) => ["Call", `${selector} on ${target}`]),
      ...(await Promise.all(
        (definition?.purchases ?? []).map(async ({ host, asset, maxPrice }) => [
          "Buys",
          `from ${host}, for up to ${formatSum(maxPrice, await assetAt(home, asset))}`,
        ]),
      )),
      [
        "Approver",
        `${approver.holder} (${approver.humanId ? `holds agent ${approver.humanId}` : "the owner"})`,
      ],
    );
  }
  context.output.result(
    {
      ...agent,
      balances,
      policy: { ...policy, calls },
      makesRuns: calls.length < policy.calls.length,
      addressBook: book?.entries ?? (policy.addressBook ? null : []),
      approver: approver.holder,
      interactions: history.length,
      definition: definition ?? null,
      txHashes: [],
    },
    [
      `${agent.name} (agent ${agent.agentId}, ${agent.role}${agent.paused ? ", paused" : ""})`,
      ...(agent.description ? quoted(agent.description, "  ") : []),
      ...table(rows, "  "),
    ],
  );
}
