import { resolveAsset } from "@quorate/forms/asset";
import { resolveInBook } from "@quorate/forms/payee";
import type { Home } from "@quorate/home/open";
import { looksLikeAddress, resolvePayee } from "@quorate/home/parse/address";
import { parseAmount } from "@quorate/home/parse/amount";
import type { Path, SourceDocument } from "@quorate/home/parse/document";
import { resolveSigner } from "@quorate/home/parse/signer";
import {
  type AddressBook,
  type Agent,
  type Audience,
  Definition,
  describeError,
  findPayee,
  hashJson,
  invalidInput,
  type Rules,
} from "@quorate/protocol";
import { getCommittee, resolveAgent } from "@quorate/sdk";
import { checkTemplate } from "@quorate/templates";
import { type Address, zeroHash } from "viem";
import { parseTolerance } from "../input/action.ts";
import { resolveCalls, restrictionsOf } from "./calls.ts";
import { resolveCustomTools } from "./custom-tools.ts";
import { type AgentFile, nameOf } from "./file.ts";
import { resolvePrice } from "./price.ts";
import { resolveSellers } from "./purchases.ts";
import { resolveTriggers } from "./triggers.ts";
import { resolveSites } from "./web.ts";

/** What a bare name in a file is resolved against. */
export type Names = { book: AddressBook | undefined; owner: Address };

type Resolve = (typed: string) => Address | Promise<Address>;

async function resolveEach(
  source: SourceDocument,
  path: Path,
  typed: string[],
  resolve: Resolve,
): Promise<Address[]> {
  const addresses: Address[] = [];
  for (const [index, item] of typed.entries())
    addresses.push(await source.at([...path, index], () => resolve(item)));
  return [...new Set(addresses)];
}

export async function resolveAudience(
  source: SourceDocument,
  path: Path,
  typed: string[],
  resolve: Resolve,
): Promise<Audience> {
  if (!typed.some((item) => item.toLowerCase() === "anyone"))
    return resolveEach(source, path, typed, resolve);
  if (typed.length === 1) return "anyone";
  throw source.errorAt(path, `${nameOf(path)} has both "anyone" and a list. Keep one of them.`);
}

async function resolveRules(
  home: Home,
  { fields, source }: AgentFile,
  names: Names,
): Promise<Rules | undefined> {
  if (!fields.rules) return undefined;
  const { payees = ["anyone"], limits: typedLimits = {} } = fields.rules;
  const limits: Rules["limits"] = [];
  for (const [name, typed] of Object.entries(typedLimits)) {
    await source.at(["rules", "limits", name], async () => {
      const asset = await resolveAsset(home, name);
      if (limits.some((it) => it.asset === asset.address))
        throw invalidInput(`${asset.symbol} has two limits. Keep one.`);
      limits.push({ asset: asset.address, amount: parseAmount(typed, asset) });
    });
  }
  const all = await resolveAudience(source, ["rules", "payees"], payees, (it) =>
    resolveInBook(home, names, it),
  );
  const named = [...new Set(payees.flatMap((it) => findPayee(names.book, it) ?? []))];
  if (all === "anyone" || named.length === 0) return { payees: all, limits };
  return {
    payees: all.filter((payee) => !named.some(({ address }) => address === payee)),
    payeeNames: named.map(({ name }) => name),
    limits,
  };
}

/** One of the home's keys, an address, or else an agent's account. */
async function resolveParty(home: Home, typed: string): Promise<Address> {
  try {
    return await resolveSigner(home, typed);
  } catch (error) {
    if (looksLikeAddress(typed)) throw error;
    return resolvePayee(home, typed).catch(() => Promise.reject(error));
  }
}

async function resolvePeers(
  { connection }: Home,
  { fields, source }: AgentFile,
): Promise<number[] | undefined> {
  if (fields.tools?.includes("ask") !== true && fields.peers?.length) {
    throw source.errorAt(["peers"], 'Peers are reached with the "ask" tool. Add it to "tools".');
  }
  const peers = new Set<number>();
  for (const [index, name] of (fields.peers ?? []).entries()) {
    peers.add((await source.at(["peers", index], () => resolveAgent(connection, name))).agentId);
  }
  return peers.size > 0 ? [...peers] : undefined;
}

function checkTemplates({
  fields: { templates, role },
  source,
}: AgentFile): AgentFile["fields"]["templates"] {
  for (const [key, template = ""] of Object.entries(templates ?? {})) {
    const path = ["templates", key];
    if (!key.startsWith(`${role}-`))
      throw source.errorAt(path, `The role ${role} never uses "${key}". Remove it.`);
    try {
      checkTemplate(template);
    } catch (error) {
      throw source.errorAt(path, `In the template "${key}": ${describeError(error)}`);
    }
  }
  return templates;
}

/** The definition that a file describes. `creator` stands in for an audience that the file leaves out. */
export async function resolveDefinition(
  home: Home,
  file: AgentFile,
  creator: Address,
  names: Names,
  agent: Agent | undefined,
): Promise<Definition> {
  const { fields, source } = file;
  const { lobe, guidance, genesis, memory, memoryFrom, tools, decisionSeconds } = fields;
  if (!fields.executors && home.config.executors.length === 0) {
    throw invalidInput(
      'No executors are chosen. List "executors" in the file, or run quorate init with --executors.',
    );
  }
  const { orchestrators = fields.public === "true" ? undefined : home.config.orchestrators } = fields;
  const signer: Resolve = (typed) => resolveSigner(home, typed);
  const audience = (key: "askers" | "proposers" | "readers"): Promise<Audience> =>
    resolveAudience(source, [key], fields[key] ?? [creator], (typed) => resolveParty(home, typed));

  const { data, error } = Definition.safeParse({
    version: 1,
    salt: zeroHash,
    lobe,
    guidance,
    genesis,
    memory: {
      ...(fields.price && { scope: "asker" }),
      ...memory,
      ...(fields.role === "clone" && { scope: "session" }),
    },
    memoryFrom,
    tools,
    customTools: await resolveCustomTools(home, file),
    web: resolveSites(file),
    browser: fields.browser,
    purchases: await resolveSellers(home, file),
    decisionSeconds,
    maxToleranceBps:
      (await source.at(["maxTolerancePercent"], () => parseTolerance(fields.maxTolerancePercent))) ||
      undefined,
    rules: await resolveRules(home, file, names),
    calls: restrictionsOf(await resolveCalls(home, file)),
    executors: await resolveEach(source, ["executors"], fields.executors ?? home.config.executors, signer),
    askers: await audience("askers"),
    proposers: await audience("proposers"),
    readers: await audience("readers"),
    orchestrators: orchestrators && (await resolveEach(source, ["orchestrators"], orchestrators, signer)),
    peers: await resolvePeers(home, file),
    triggers: await resolveTriggers(home, file, names, agent),
    templates: checkTemplates(file),
    public: fields.public === "true" || undefined,
    a2a: fields.a2a === "true" || undefined,
    price: await resolvePrice(home, file),
  });
  if (!data) {
    const { path = [], message = "" } = error.issues[0] ?? {};
    throw source.errorAt(path, `${nameOf(path)} cannot be used (${message}). Correct its value.`);
  }
  // The same file gives the same hash, so a rerun recognises its own work. The seed keeps it unguessable.
  return {
    ...data,
    salt: hashJson("definition-salt", { seed: home.config.saltSeed, name: fields.name, body: data }),
  };
}

export async function resolveCommittee(
  { connection, config }: Home,
  { fields, source }: AgentFile,
): Promise<number> {
  const { committee = config.committeeId } = fields;
  if (committee === undefined) {
    throw invalidInput(
      'No committee is chosen. Write "committee: ID" in the file, or run quorate init with --committee.',
    );
  }
  await source.at(["committee"], () => getCommittee(connection, committee));
  return committee;
}
