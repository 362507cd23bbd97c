import { resolveAsset } from "@quorate/forms/asset";
import { MAX_BUDGETS, parseLimit, periods } from "@quorate/forms/budget";
import type { AgentScope } from "@quorate/forms/scope";
import { invalidInput } from "@quorate/protocol";
import type { Budget, Policy } from "@quorate/sdk";
import { type Asset, describePeriod, formatAmount } from "@quorate/sdk/internal";
import type { ReactNode } from "react";
import { type ShownPolicy, useSymbols } from "../../../data/finance.ts";
import { type Change, ChangeForm } from "../../../parts/change.tsx";
import { Choice, Field, type Typed } from "../../../parts/fields.tsx";
import { Card } from "../../../parts/layout.tsx";
import { changePolicy, type Section } from "./policy.ts";

export const periodOptions = Object.values(periods)
  .toReversed()
  .map((seconds) => [String(seconds), describePeriod(seconds)] as const);

export function describeLimits(
  { perPeriod, period, perDecision }: Omit<Budget, "asset">,
  asset: Asset,
): string {
  return `${formatAmount(perPeriod, asset)} ${describePeriod(period)}, and ${formatAmount(perDecision, asset)} at a time`;
}

async function setBudget(editor: AgentScope, policy: Policy, typed: Typed): Promise<Change> {
  const unit = await resolveAsset(editor.home, typed("asset"));
  const asset: Asset = { ...unit, name: unit.symbol, isListed: true };
  const budget: Budget = {
    asset: unit.address,
    perDecision: parseLimit(typed("perDecision") || typed("perPeriod"), unit),
    perPeriod: parseLimit(typed("perPeriod"), unit),
    period: Number(typed("period")),
  };
  const old = policy.budgets.find((it) => it.asset === budget.asset);
  const budgets = old ? policy.budgets.map((it) => (it === old ? budget : it)) : [...policy.budgets, budget];
  if (budgets.length > MAX_BUDGETS)
    throw invalidInput(`An agent can have ${MAX_BUDGETS} budgets. Remove one first.`);
  return changePolicy(editor, policy, {
    title: `Set the budget of ${asset.name}`,
    terms: [
      `It may pay unattended up to ${describeLimits(budget, asset)}.`,
      `Until now: ${old ? describeLimits(old, asset) : "nothing"}.`,
    ],
    fields: { budgets },
  });
}

export function Budgets({ editor, policy, budgets }: Section & ShownPolicy): ReactNode {
  const symbols = useSymbols();
  return (
    <Card title="Budgets">
      <p className="quiet">
        {budgets.length > 0
          ? "What the agent may pay from its wallet unattended. Anything more waits for the approver."
          : "There is none, so each payment from the agent's wallet waits for the approver."}
      </p>
      <ul className="entries">
        {budgets.map(({ budget, asset }) => (
          <li key={asset.address}>
            <span className="stack">
              {describeLimits(budget, asset)}
              {!asset.isListed && <code>{asset.address}</code>}
            </span>
            {editor && (
              <ChangeForm
                label="Remove"
                name={`Remove the budget of ${asset.name}`}
                prepare={() =>
                  changePolicy(editor, policy, {
                    title: `Remove the budget of ${asset.name}`,
                    terms: [
                      `Each payment of ${asset.name} from the agent's wallet will wait for the approver.`,
                    ],
                    cautions: ["A call that the policy lists is no longer held to a limit in this asset."],
                    fields: { budgets: policy.budgets.filter((it) => it.asset !== asset.address) },
                  })
                }
              />
            )}
          </li>
        ))}
      </ul>
      {editor && (
        <details>
          <summary>Set a budget</summary>
          <ChangeForm label="Review" prepare={(typed) => setBudget(editor, policy, typed)}>
            <Field
              label="Asset"
              name="asset"
              suggestions={symbols}
              hint={`${symbols.join(", ")} or a token's address`}
            />
            <Choice label="Period" name="period" options={periodOptions} />
            <Field label="Most in a period" name="perPeriod" inputMode="decimal" />
            <Field
              label="Most at a time"
              name="perDecision"
              inputMode="decimal"
              required={false}
              hint="The same, if left empty"
            />
          </ChangeForm>
        </details>
      )}
    </Card>
  );
}
