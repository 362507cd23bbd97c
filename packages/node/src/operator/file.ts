import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Path, readDocument, type SourceDocument } from "@quorate/home/parse/document";
import { nearest } from "@quorate/home/parse/typed";
import { QuorateError, Settings } from "@quorate/protocol";
import type { Address } from "viem";
import { z } from "zod";
import { DEFAULT_PORTS, NodeConfig } from "./config.ts";

export function defaultConfigPath(home: string): string {
  return join(home, "node.yaml");
}

/** Reads YAML or JSON. Errors give the line and never the value, which may be a URL with a key in it. */
export function readNodeConfig(file: string): NodeConfig {
  const source = readDocument(file);
  const value = source.jsonAt([]);
  if (Object(value).version > 1) {
    throw new QuorateError(
      "unsupported_version",
      `${file} is for a later version of Quorate. Upgrade Quorate.`,
    );
  }
  const config = check(NodeConfig, source, value);
  check(Settings, source, config.settings ?? {}, ["settings"]);
  const own = config.committer?.database;
  if (own !== undefined && own === (config.executor?.database ?? config.database)) {
    throw source.errorAt(
      ["committer", "database"],
      "A committer cannot share a store. Give it a database of its own.",
    );
  }
  return config;
}

function check<Schema extends z.ZodType>(
  schema: Schema,
  source: SourceDocument,
  value: unknown,
  under: Path = [],
): z.output<Schema> {
  const { data, error } = schema.safeParse(value, { error: describeUnknownKey });
  if (!error) return data;
  const unknown = error.issues.find((issue) => issue.code === "unrecognized_keys");
  const { path, message } = unknown ?? (error.issues[0] as z.core.$ZodIssue);
  const place = [...under, ...path];
  const name = place.filter((step) => isWord(String(step))).join(".") || "The file";
  const words = message.replace(/^Invalid (input|option): /, "");
  throw source.errorAt([...place, ...(unknown?.keys.slice(0, 1) ?? [])], `${name}: ${words}.`);
}

function isWord(text: string): boolean {
  return /^[\w-]{1,24}$/.test(text);
}

function describeUnknownKey(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== "unrecognized_keys") return undefined;
  const [key = ""] = issue.keys;
  const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : Settings.keyof().options;
  const guess = nearest(key, known);
  return `${isWord(key) ? `"${key}"` : "this"} is not a setting. ${guess ? `The nearest is "${guess}"` : "Remove it"}`;
}

export type FirstConfig = {
  committeeId: number;
  key: string;
  /** Left out for a committer that only this machine calls. */
  reach?: { endpoint: string; host: string; port: number };
  owners: readonly Address[];
  /** False if another of the home's nodes has the executor and the relayer. */
  withWorkers: boolean;
};

/** Writes a config for its operator to go on from. Gives false if there is one, which is never replaced. */
export function writeFirstConfig(file: string, first: FirstConfig): boolean {
  if (existsSync(file)) return false;
  const { committeeId, key, reach, owners, withWorkers } = first;
  const lines = [
    "version: 1",
    "",
    "# A role runs if its section is here.",
    "committer:",
    `  key: ${key}`,
    `  committee: ${committeeId}`,
    ...(reach ? [`  endpoint: ${JSON.stringify(reach.endpoint)}`] : []),
    ...(withWorkers ? ["executor", "relayer"].map((role) => `${role}:\n  committees: [${committeeId}]`) : []),
    ...(withWorkers && reach ? ["  standbyMs: 15000 # the members' relayers take turns"] : []),
    ...(reach ? [] : ["sources: {}"]),
    "",
    "# Whose agents this node works for. It refuses all others.",
    "serve:",
    `  owners: [${owners.join(", ")}]`,
    "  agents: []",
    "",
    "# The most that a day may cost, from midnight UTC.",
    "caps:",
    "  tokensPerDay: 5000000",
    "  ethPerDay: 0.5",
    "  # Of that, for each agent. Of an agent's, for each asker but its owner, and for all whom it does not list.",
    "  agent: { tokensPerDay: 2000000, ethPerDay: 0.2 }",
    "  asker: { tokensPerDay: 1000000, ethPerDay: 0.1 }",
    "  strangers: { tokensPerDay: 500000, ethPerDay: 0.05, callsPerDay: 5000 }",
    "",
    ...(reach ? ["listen:", `  host: ${JSON.stringify(reach.host)}`, `  port: ${reach.port}`, ""] : []),
    `# The console, health, metrics and chat, on 127.0.0.1:${DEFAULT_PORTS.front} if that is free.`,
    "front: {}",
  ];
  writeFileSync(file, `${lines.join("\n")}\n`, { mode: 0o600, flag: "wx", flush: true });
  return true;
}
