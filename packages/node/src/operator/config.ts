import { NetworkConfig } from "@quorate/home/config";
import { parseAmount, type Unit } from "@quorate/home/parse/amount";
import { BrowserFile } from "@quorate/home/settings/browser";
import { ModelsConfig } from "@quorate/home/settings/models";
import { ToolsConfig } from "@quorate/home/settings/tool-servers";
import { WebConfig } from "@quorate/home/settings/web";
import { isQuorateError, Settings, schema } from "@quorate/protocol";
import { RelayLimits } from "@quorate/relayer";
import { parseEther } from "viem";
import { z } from "zod";
import type { RoleName } from "../start.ts";

/** The roles that work with a committee. Each has a key and a store. */
const storedRoles = ["committer", "executor", "relayer"] as const;
export type StoredRole = (typeof storedRoles)[number];

const roleNames: readonly RoleName[] = [...storedRoles, "sources", "slack"];

/** A heading with nothing under it takes every default. */
function section<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.preprocess((value) => (value === "" ? {} : value), z.strictObject(shape));
}

function list<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value) => (value === "" ? [] : [value].flat()), z.array(item));
}

function amount(unit: Unit) {
  return z.union([z.string(), z.number()]).transform((typed, context) => {
    try {
      const digits = typeof typed === "string" ? typed : typed.toLocaleString("en-US", PLAIN_DIGITS);
      return parseAmount(digits.replace(new RegExp(`\\s*${unit.symbol}$`, "i"), ""), unit);
    } catch (error) {
      if (!isQuorateError(error)) throw error;
      context.addIssue(`expected an amount of ${unit.symbol} in plain digits, such as 0.5`);
      return z.NEVER;
    }
  });
}

const PLAIN_DIGITS = { useGrouping: false, maximumFractionDigits: 20 };
const ether = amount({ symbol: "ETH", decimals: 18 });

/** A value that holds a secret may be `$NAME`, an environment variable's. */
function secret(protocol: RegExp, kind: string) {
  return z.string().transform((typed, context) => {
    const [, variable] = /^\$\{?([A-Z_][A-Z0-9_]*)\}?$/.exec(typed) ?? [];
    const value = (variable ? process.env[variable] : typed)?.trim();
    if (value && protocol.test(URL.parse(value)?.protocol ?? "")) return value;
    context.addIssue(
      `expected ${variable ? `${variable} to hold ${kind}` : `${kind}, or $NAME of a variable`}`,
    );
    return z.NEVER;
  });
}

/** It goes on chain, for all to read. */
export const Endpoint = z
  .string()
  .max(200)
  .refine(
    (url) => URL.canParse(url) && /^https?:\/\/[^\s@?#\p{C}]+$/u.test(url),
    "expected an http or https URL with no password or query",
  )
  .transform((url) => url.replace(/\/+$/, ""));

const database = secret(/^postgres(ql)?:$/, "a postgres:// URL").optional();
const address = { host: z.string().min(1).default("127.0.0.1"), port: schema.count.max(65_535).optional() };
/** As the same option of a command would be typed. */
const option = z.union([z.string(), z.number()]).transform(String).optional();
const committees = list(schema.positive).optional();
const perDay = { tokensPerDay: schema.count.optional(), ethPerDay: ether.optional() };

const Serve = section({
  owners: list(schema.address).default([]),
  agents: list(z.union([schema.positive, z.string().min(1).toLowerCase()])).default([]),
  everyone: z.boolean().default(false),
});

/** What an operator writes in a node's config file. A role runs if its section is there. */
export const NodeConfig = z.strictObject({
  version: z.literal(1),
  committer: section({
    key: z.string().default("committer"),
    committee: schema.positive.optional(),
    endpoint: Endpoint.optional(),
    peerCommittees: committees,
    database,
  }).optional(),
  executor: section({ key: z.string().default("executor"), committees, database }).optional(),
  relayer: section({
    key: z.string().default("relayer"),
    committees,
    feeCeilingGwei: amount({ symbol: "gwei", decimals: 9 }).optional(),
    bumpAfterMs: RelayLimits.shape.bumpAfterMs,
    maxGas: RelayLimits.shape.maxGas,
    standbyMs: schema.count.default(0),
    warnBelowEth: ether.default(parseEther("0.05")),
    database,
  }).optional(),
  sources: section({}).optional(),
  slack: section({
    host: option,
    port: option,
    concludeAfter: option,
    closeAfter: option,
    turns: option,
    console: option,
  }).optional(),

  serve: Serve.prefault({}),
  caps: section({
    ...perDay,
    agent: section(perDay).prefault({}),
    agents: z
      .record(z.string().regex(/^[1-9]\d*$/), section(perDay), { error: "expected agents by ID" })
      .default({}),
    asker: section(perDay).prefault({}),
    strangers: section({ ...perDay, callsPerDay: schema.count.optional() }).prefault({}),
    leastTipEth: ether.optional(),
  }).prefault({}),
  rpc: list(secret(/^https?:$/, "an http or https URL")).default([]),
  /** What the RPC's plan allows. Only `doctor` uses it. */
  rpcCallsPerDay: schema.positive.optional(),
  database,
  /** Where other operators' nodes and askers call. */
  listen: section(address).prefault({}),
  /** The operator's own port. None is opened if this is left out. */
  front: section({
    ...address,
    chat: z.boolean().default(true),
    /** As `chat`, if left out. */
    a2a: z.boolean().optional(),
    console: z.boolean().default(true),
  }).optional(),
  /** Where strangers find agents and pay them. `url` is how they reach it, through a proxy. */
  public: section({ ...address, url: Endpoint.optional() }).optional(),
  /** Settles strangers' payments, in place of this node's relayer. */
  facilitator: secret(/^https?:$/, "an http or https URL").optional(),
  log: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),

  // Each of these, if left out, is what the home's own files say.
  settings: z.partialRecord(Settings.keyof(), z.number()).optional(),
  models: section(ModelsConfig.omit({ version: true }).shape).optional(),
  tools: section(ToolsConfig.omit({ version: true }).shape).optional(),
  web: section(WebConfig.omit({ version: true }).shape).optional(),
  browser: section(BrowserFile.omit({ version: true }).shape).optional(),
  sourceServers: NetworkConfig.shape.sourceServers,
});
export type NodeConfig = z.output<typeof NodeConfig>;

/** The config with only some of its roles, so that several processes can run from one file. */
export function withRoles(config: NodeConfig, roles: readonly RoleName[]): NodeConfig {
  const dropped = roleNames.filter((role) => !roles.includes(role));
  return { ...config, ...Object.fromEntries(dropped.map((role) => [role, undefined])) };
}

export function rolesOf(config: NodeConfig): RoleName[] {
  return roleNames.filter((role) => config[role] !== undefined);
}

export function storedRolesOf(config: NodeConfig): StoredRole[] {
  return storedRoles.filter((role) => config[role] !== undefined);
}
