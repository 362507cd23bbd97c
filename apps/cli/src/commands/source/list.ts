import { type Home, openHome } from "@quorate/home/open";
import { readSources } from "@quorate/home/sources/catalog";
import { type Grant, getAgent, getAgentGrants, getOwnerGrants, getPin, resolveAgent } from "@quorate/sdk";
import { timeAfter } from "@quorate/sdk/internal";
import { describeLedger, type LedgerEntry, markdownOf, warningsOf } from "../../output/sources.ts";
import type { Context, Input } from "../command.ts";

async function entryOf({ connection }: Home, grant: Grant): Promise<LedgerEntry> {
  const { sourceId, owner, freshness, onFailure, agentId } = grant;
  const agent = (await getAgent(connection, agentId)).name || String(agentId);
  return { sourceId, owner, freshness, onFailure, grant: { ...grant, agent } };
}

async function ledgerOfAgent(home: Home, name: string): Promise<LedgerEntry[]> {
  const { agentId } = await resolveAgent(home.connection, name);
  return Promise.all((await getAgentGrants(home.connection, agentId)).map((grant) => entryOf(home, grant)));
}

/** The home's sources, and every grant that their owners or the key in use have made. */
async function ledgerOfHome(home: Home): Promise<LedgerEntry[]> {
  const sources = readSources(home.folder);
  const entries: LedgerEntry[] = [];
  for (const owner of new Set([home.signer().address, ...sources.map((it) => it.owner)])) {
    for (const grant of await getOwnerGrants(home.connection, owner))
      entries.push(await entryOf(home, grant));
  }
  const ungranted = sources
    .filter(({ id, owner }) => !entries.some((it) => it.sourceId === id && it.owner === owner))
    .map(({ id, owner, freshness, onFailure }) => ({ sourceId: id, owner, freshness, onFailure }));
  return [...entries, ...ungranted];
}

export async function run(
  context: Context,
  { args: [name], options: { markdown = false } }: Input<[string | undefined], { markdown?: boolean }>,
): Promise<void> {
  const home = await openHome(context);
  const entries = await (name === undefined ? ledgerOfHome(home) : ledgerOfAgent(home, name));
  entries.sort((a, b) => a.sourceId.localeCompare(b.sourceId, "en"));
  const warnings = warningsOf(entries, timeAfter(await getPin(home.connection)));

  context.output.result(
    entries.map(({ grant, ...source }) => ({ ...source, status: "not-granted", ...grant })),
    markdown ? markdownOf(entries, warnings) : describeLedger(entries),
  );
  for (const warning of warnings) context.output.progress(warning);
}
