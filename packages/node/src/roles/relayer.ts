import { openDailyCap } from "@quorate/host";
import { CAP_REACHED, createRelayer } from "@quorate/relayer";
import { formatCoin } from "@quorate/sdk/internal";
import { formatEther } from "viem";
import { GWEI } from "../caps.ts";
import { capCheck, gasCheck, sharesCheck } from "../health/checks.ts";
import type { RelayerSpec } from "../spec.ts";
import { gaugeCap, type Role, type RoleContext } from "./role.ts";

export async function relayerRole(
  { spec: { caps }, parts, metrics }: RoleContext,
  { committeeIds, limits, standby, warnBelow = 0n }: RelayerSpec,
): Promise<Role> {
  const { connection, account, database } = parts;
  const gasCap = await openDailyCap(database, { name: "gas", limit: caps?.gas?.node });
  const { run, settle } = await createRelayer({
    ...parts,
    committeeIds,
    limits,
    standby,
    gasCap,
    gasCaps: caps?.gas,
  });
  const setBalance = metrics.gauge("relayer_balance_eth", "What the relayer has left for gas.");
  const checks = [
    gasCheck(connection, {
      address: account.address,
      least: warnBelow,
      onBalance: (wei) => setBalance(Number(formatEther(wei))),
    }),
    capCheck(gasCap, {
      name: "gas cap",
      reached: CAP_REACHED,
      show: (gwei) => formatCoin(connection, BigInt(gwei) * GWEI),
      onUse: gaugeCap(metrics, gasCap, { name: "eth", scale: 1e9 }),
    }),
    await sharesCheck(database, "gas"),
  ];
  return { checks, run, settle };
}
