import { createExecutor, createLobes } from "@quorate/executor";
import { openDailyCap } from "@quorate/host";
import { capCheck, sharesCheck } from "../health/checks.ts";
import type { ExecutorSpec } from "../spec.ts";
import { gaugeCap, type Role, type RoleContext } from "./role.ts";
import { capTokens, TOKENS_USED_UP } from "./tokens.ts";

export async function executorRole(
  { spec: { caps, toolHost }, parts, metrics }: RoleContext,
  { committeeIds, lobes, embedder }: ExecutorSpec,
): Promise<Role> {
  const cap = await openDailyCap(parts.database, { name: "tokens", limit: caps?.tokens?.node });
  const { run } = await createExecutor({
    ...parts,
    committeeIds,
    lobes: typeof lobes === "function" ? lobes : createLobes({ ...lobes, ...capTokens(cap, parts.log) }),
    tokenCaps: caps?.tokens,
    embedder,
    toolHost,
  });
  const check = capCheck(cap, {
    name: "token cap",
    reached: TOKENS_USED_UP,
    show: (tokens) => `${tokens.toLocaleString("en-US")} tokens`,
    onUse: gaugeCap(metrics, cap, { name: "tokens", scale: 1 }),
  });
  return { checks: [check, await sharesCheck(parts.database, "tokens")], run };
}
