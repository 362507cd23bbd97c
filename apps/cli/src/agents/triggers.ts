// An agent file's triggers, as its definition holds them.

import { resolveInBook } from "@quorate/forms/payee";
import { paths, readHomeJson, writePrivateJson } from "@quorate/home/files";
import type { Home } from "@quorate/home/open";
import { quote } from "@quorate/home/parse/typed";
import {
  type Agent,
  carryOver,
  type Definition,
  eventOf,
  hashDefinition,
  includes,
  invalidInput,
  isCron,
  isTimezone,
  MAX_FIRINGS_PER_DAY,
  messageNameOf,
  type Pin,
  sourceIdOf,
  type Trigger,
  Triggers,
  type Watching,
} from "@quorate/protocol";
import { createNodeClient, getDefinition, getPin } from "@quorate/sdk";
import { timeAfter } from "@quorate/sdk/internal";
import { type AbiEvent, encodeEventTopics, type Hash } from "viem";
import { z } from "zod";
import type { Names } from "./definition.ts";
import type { AgentFile } from "./file.ts";

type Typed = NonNullable<AgentFile["fields"]["triggers"]>[number];
type Place = { home: Home; file: AgentFile; names: Names; index: number; latest: Pin };

const PER_DAY = 100;

const NICKNAMES: Record<string, string> = {
  "@hourly": "0 * * * *",
  "@daily": "0 0 * * *",
  "@weekly": "0 0 * * 0",
  "@monthly": "0 0 1 * *",
  "@yearly": "0 0 1 1 *",
};

const Drafted = z.object({ version: z.literal(1), triggers: Triggers });

/**
 * A trigger holds the moment at which it began, so the same file gives the same hash only if that is kept. The home
 * keeps it for a definition that is on chain and that no committee has yet.
 */
export function rememberTriggers(home: Home, definition: Definition): void {
  const { triggers } = definition;
  if (triggers)
    writePrivateJson(paths.triggers(home.folder, hashDefinition(definition)), { version: 1, triggers });
}

async function triggersOf(home: Home, agent: Agent): Promise<Trigger[]> {
  const drafted = readHomeJson(paths.triggers(home.folder, agent.definitionHash), Drafted);
  if (drafted) return drafted.triggers;
  const nodes = createNodeClient(home.config.deployment, home.signer(agent.owner));
  // An owner must be able to redefine an agent whose committee is gone. Its triggers then begin anew.
  return (await getDefinition(home.connection, nodes, agent).catch(() => undefined))?.triggers ?? [];
}

export async function resolveTriggers(
  home: Home,
  file: AgentFile,
  names: Names,
  agent: Agent | undefined,
): Promise<Trigger[] | undefined> {
  const { triggers: typed = [] } = file.fields;
  if (typed.length === 0) return undefined;
  const [latest, current] = await Promise.all([
    getPin(home.connection),
    agent ? triggersOf(home, agent) : [],
  ]);
  const triggers: Trigger[] = [];
  for (const [index, entry] of typed.entries()) {
    const { name, perDay } = entry;
    const refuse = (message: string, ...key: string[]): Error =>
      file.source.errorAt(["triggers", index, ...key], message);
    const twin = triggers.find((it) => it.name.replaceAll("-", "") === name.replaceAll("-", ""));
    if (twin) throw refuse(`Another trigger is named ${quote(twin.name)}. Give each its own name.`, "name");
    const place = { home, file, names, index, latest };
    const on = await resolveWatched(entry, place);
    const task = await resolveTask(entry, place);
    const limit = perDay ?? (on.kind === "schedule" ? MAX_FIRINGS_PER_DAY : PER_DAY);
    const fresh = { name, transfers: agent?.transfers ?? 0, on, ...task, perDay: limit };
    triggers.push(
      carryOver(
        current.find((it) => it.name === name),
        fresh,
      ),
    );
  }
  return triggers;
}

async function resolveTask(typed: Typed, place: Place): Promise<Pick<Trigger, "ask" | "pay">> {
  const { home, file, names, index } = place;
  const { ask, pay: table, from } = typed;
  const refuse = (message: string, ...key: string[]): Error =>
    file.source.errorAt(["triggers", index, ...key], message);
  if (table === undefined) {
    if (from !== undefined)
      throw refuse('"from" works only with "pay". Name the funder in "ask" instead.', "from");
    if (ask === undefined) throw refuse('The trigger has no "ask" or "pay". Write what the agent should do.');
    return { ask };
  }
  if (ask !== undefined) throw refuse('The trigger has both "ask" and "pay". Keep one.');
  if (typed.schedule === undefined) throw refuse('"pay" needs a "schedule". Add one, or use "ask".', "pay");
  if (!sourceIdOf(table) || !/.\.(?:[ct]sv|txt|xlsx)$/i.test(messageNameOf(table)))
    throw refuse('"pay" must name a CSV or XLSX file in a source. Write it like payroll/staff.csv.', "pay");
  const { tools, public: isPublic } = file.fields;
  if (isPublic === "true")
    throw refuse('A public agent cannot read a source. Remove this trigger, or "public: true".');
  if (tools && !tools.includes("decision"))
    throw refuse('"pay" needs the decision tool. Add decision to "tools".', "pay");
  const funder =
    from && (await file.source.at(["triggers", index, "from"], () => resolveInBook(home, names, from)));
  return { ask: `Pay the table ${table}.`, pay: { table, ...(funder && { funder }) } };
}

async function resolveWatched(typed: Typed, place: Place): Promise<Trigger["on"]> {
  const { file, index, latest } = place;
  const refuse = (message: string, ...key: string[]): Error =>
    file.source.errorAt(["triggers", index, ...key], message);
  const [kind, other] = (["schedule", "event", "source"] as const).filter((key) => typed[key] !== undefined);
  if (!kind || other)
    throw refuse('A trigger has one of "schedule", "event" and "source". Give it exactly one.');
  const owners = { timezone: "schedule", contract: "event", where: "event" } as const;
  for (const key of ["timezone", "contract", "where"] as const) {
    if (typed[key] !== undefined && owners[key] !== kind)
      throw refuse(`"${key}" works only with "${owners[key]}". Remove it.`, key);
  }

  if (kind === "event") return resolveEvent(typed, place);
  if (kind === "source") {
    const sourceId = sourceIdOf(typed.source ?? "");
    if (sourceId === undefined || sourceId !== typed.source?.toLowerCase().replace(/\/$/, ""))
      throw refuse('"source" must be a source\'s ID, with no file name. Write it like invoices.', "source");
    if (file.fields.public === "true")
      throw refuse('A public agent cannot read a source. Remove this trigger, or "public: true".');
    return { kind, sourceId, afterMs: Date.now() };
  }
  const { schedule = "", timezone = "UTC" } = typed;
  const cron = NICKNAMES[schedule.toLowerCase()] ?? schedule.split(/\s+/).join(" ");
  if (!isCron(cron)) {
    const message = `${quote(schedule)} is not a cron schedule, or never matches. Write minute, hour, day, month and weekday, like "0 9 1 * *".`;
    throw refuse(message, "schedule");
  }
  // Intl takes abbreviations such as EST and IST, which mean a zone that their writer may not.
  if (!isTimezone(timezone) || !/\/|^(?:utc|gmt)$/i.test(timezone))
    throw refuse(
      `${quote(timezone)} is not a time zone. Write an IANA name, like Europe/Berlin.`,
      "timezone",
    );
  return { kind, cron, timezone, after: timeAfter(latest) };
}

async function resolveEvent(typed: Typed, place: Place): Promise<Watching<"event">> {
  const { home, file, names, index, latest } = place;
  const at = <Value>(keys: string[], read: () => Promise<Value>): Promise<Value> =>
    file.source.at(["triggers", index, ...keys], read);
  const signature = (typed.event ?? "")
    .replace(/^event\s|;$/g, "")
    .replace(/\s+/g, " ")
    .replace(/(\() | (\))/g, "$1$2")
    .trim();
  const event = await at(["event"], async () => {
    const example = "Transfer(address indexed from, address indexed to, uint256 value)";
    return (
      eventOf(signature) ??
      Promise.reject(
        invalidInput(`${quote(signature)} is not an event's signature. Write it like "${example}".`),
      )
    );
  });
  const contract = await at(typed.contract ? ["contract"] : [], async () => {
    if (!typed.contract) throw invalidInput('An event has no "contract". Add the address that emits it.');
    const token = Object.entries(home.config.tokens).find(
      ([it]) => it.toLowerCase() === typed.contract?.toLowerCase(),
    );
    const address = token?.[1] ?? (await resolveInBook(home, names, typed.contract));
    if (await home.connection.client.getCode({ address })) return address;
    throw invalidInput(`There is no contract at ${address}. Check the address and the chain.`);
  });

  const indexed = event.inputs.filter((input) => input.indexed);
  const topics: Watching<"event">["topics"] = indexed.map(() => null);
  for (const [name, value] of Object.entries(typed.where ?? {})) {
    await at(["where", name], async () => {
      const input = indexed.find((it) => it.name === name);
      if (!input)
        throw invalidInput(
          `The event has no indexed argument ${quote(name)}. Name one that is indexed, or remove it from "where".`,
        );
      topics[indexed.indexOf(input)] = await topicOf(input, value, place);
    });
  }
  return { kind: "event", contract, signature, topics, afterBlock: latest.number };
}

async function topicOf(
  input: AbiEvent["inputs"][number],
  typed: string,
  { home, names }: Place,
): Promise<Hash | "self"> {
  const { type } = input;
  if (type === "address" && typed.toLowerCase() === "self") return "self";
  const text = type === "address" ? await resolveInBook(home, names, typed) : typed;
  try {
    const value = type.includes("int") ? BigInt(text) : type === "bool" ? JSON.parse(text) : text;
    const abi = [{ type: "event", name: "Any", inputs: [{ ...input, name: "value" }] }] as AbiEvent[];
    return encodeEventTopics({ abi, eventName: "Any", args: { value } })[1] as Hash;
  } catch {
    throw invalidInput(`${quote(typed)} is not a ${type}. Write one value of that type.`);
  }
}

export function warningsOfTriggers(
  { triggers = [], proposers, tools }: Definition,
  { owner }: Names,
): string[] {
  const mayNotPropose = triggers.length > 0 && tools.includes("decision") && !includes(proposers, owner);
  const cannotRead = !tools.includes("read_authorized_message") && !tools.includes("read_source");
  return [
    ...(mayNotPropose
      ? [
          'A trigger speaks for the owner, who is not among the "proposers", so it can start no payment or call. Add the owner to "proposers".',
        ]
      : []),
    ...(cannotRead && triggers.some(({ on }) => on.kind === "source")
      ? [
          'The agent will be told of new messages, and cannot read them. Add read_authorized_message to "tools".',
        ]
      : []),
  ];
}
