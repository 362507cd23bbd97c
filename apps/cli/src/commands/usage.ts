import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseDay } from "@quorate/forms/date";
import { paths } from "@quorate/home/files";
import { type Database, openDatabase, readUsage } from "@quorate/host";
import { storeCheck } from "@quorate/node/health/checks";
import { storedRolesOf } from "@quorate/node/operator/config";
import { configOf, contextOf, type OperatorContext, storeOf } from "@quorate/node/operator/context";
import { formatCoin } from "@quorate/sdk/internal";
import { table } from "../output/table.ts";
import type { Context, Input } from "./command.ts";

/** Every SQLite store in the home, whichever config made it, and the PostgreSQL ones that this config names. */
async function openStores(context: OperatorContext, cleanUp: AsyncDisposableStack): Promise<Database[]> {
  const open = (location: string): Database => cleanUp.adopt(openDatabase(location), (it) => it.destroy());
  const folder = paths.data(context.home);
  const files = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".sqlite")) : [];
  const isStore = (path: string): boolean => path !== paths.chain(context.home);
  const stores = files
    .map((name) => join(folder, name))
    .filter(isStore)
    .map(open);
  const roles = new Map(storedRolesOf(context.config).map((role) => [storeOf(context, role).url, role]));
  for (const [url, role] of roles) {
    if (url === undefined) continue;
    const store = open(url);
    await storeCheck(role, store).run();
    stores.push(store);
  }
  return stores;
}

export async function run(
  { folder, output }: Context,
  { options }: Input<[], { since?: string; config?: string }>,
): Promise<void> {
  const since = options.since === undefined ? undefined : parseDay(options.since);
  const context = contextOf(folder, configOf(folder, options.config));
  await using cleanUp = new AsyncDisposableStack();
  const rows = await readUsage(await openStores(context, cleanUp), since);
  const lines = rows.map(({ agentId, requests, tokens, gasWei }) => [
    String(agentId),
    requests.toLocaleString("en-US"),
    tokens.toLocaleString("en-US"),
    formatCoin(context.connection, gasWei),
  ]);
  const none = `This node has counted no work${since ? ` since ${since}` : ""}.`;
  output.result(rows, rows.length > 0 ? table([["agent", "requests", "tokens", "gas"], ...lines]) : [none]);
}
