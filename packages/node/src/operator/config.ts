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

export const DEFAULT_PORTS = { listen: 4800, front: 4801, public: 4802 };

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
function address(defaultPort: number) {
  return {
    host: z.string().min(1).default("127.0.0.1").describe("The address to listen on."),
    port: schema.count
      .max(65_535)
      .optional()
      .describe(`By default it is ${defaultPort}, or a free one if that is taken.`),
  };
}

/** As the same option of a command would be typed. */
const option = z.union([z.string(), z.number()]).transform(String).optional();
const committees = list(schema.positive).optional();
const perDay = {
  tokensPerDay: schema.count.optional().describe("Models' tokens, in and out."),
  ethPerDay: ether.optional().describe("The native coin spent on gas."),
};

const Serve = section({
  owners: list(schema.address).default([]).describe("The owners whose agents it serves."),
  agents: list(z.union([schema.positive, z.string().min(1).toLowerCase()]))
    .default([])
    .describe("Agents by ID or name. One that is listed is still served after it is sold."),
  everyone: z.boolean().default(false).describe("Serves every agent, whoever made it."),
});

/**
 * `quorate node` reads the home's `node.yaml`, or `--config FILE`, in YAML or JSON. A role runs if its section is
 * there. A wrong or unknown key stops the node, with its line, and a change takes a restart. A list of one needs no
 * brackets. Where a key allows it, `$NAME` is the value of an environment variable.
 *
 * @example
 * version: 1
 * committer: { committee: 3, endpoint: https://a.example }
 * executor: { committees: [3] }
 * relayer: { committees: [3], feeCeilingGwei: 50 }
 * serve: { owners: [0x70997970C51812dc3A010C7d01b50e0d17dc79C8] }
 * caps: { tokensPerDay: 5000000, ethPerDay: 0.5 }
 * rpc: [$RPC_URL, $SPARE_RPC_URL]
 * front: {}
 */
export const NodeConfig = z.strictObject({
  version: z.literal(1).describe("The file's format."),
  committer: section({
    key: z.string().default("committer").describe("Which of the home's keys it signs with."),
    committee: schema.positive.optional().describe("Its committee's ID. By default it is the home's."),
    endpoint: Endpoint.optional().describe(
      "Its public URL. By default it is where it listens. If the chain gives another, the node corrects that as it starts, and does not start if it cannot pay to.",
    ),
    peerCommittees: committees.describe("Other committees that it may call when one agent asks another."),
    database: database.describe(
      "A PostgreSQL URL, or `$NAME`, of its own. Without it, a committer uses SQLite in the home.",
    ),
  })
    .optional()
    .describe("Checks candidates, keeps histories, and holds one share of its committee's key."),
  executor: section({
    key: z.string().default("executor").describe("Which of the home's keys it signs with."),
    committees: committees.describe(
      "The committees that it works for. By default they are the committer's, or else the home's.",
    ),
    database: database.describe("A PostgreSQL URL, or `$NAME`, in place of the node's `database`."),
  })
    .optional()
    .describe("Runs agents' lobes."),
  relayer: section({
    key: z.string().default("relayer").describe("Which of the home's keys it pays with."),
    committees: committees.describe(
      "The committees that it works for. By default they are the committer's, or else the home's.",
    ),
    feeCeilingGwei: amount({ symbol: "gwei", decimals: 9 })
      .optional()
      .describe("The most that it offers for a unit of gas. By default it is 200."),
    bumpAfterMs: RelayLimits.shape.bumpAfterMs.describe(
      "How long a transaction may stay unmined before its fees rise. Set it above the block time.",
    ),
    maxGas: RelayLimits.shape.maxGas.describe(
      "The most gas that it gives one transaction. A run of 200 lines to new payees needs most of the default.",
    ),
    standbyMs: schema.count
      .default(0)
      .describe(
        "How long it leaves work to each other member's relayer. Set it above the block time. `committee join` writes 15000.",
      ),
    warnBelowEth: ether
      .default(parseEther("0.05"))
      .meta({ default: 0.05 })
      .describe("The balance under which it warns."),
    database: database.describe("A PostgreSQL URL, or `$NAME`, in place of the node's `database`."),
  })
    .optional()
    .describe("Pays the gas for commits and approved actions."),
  sources: section({}).optional().describe("With `{}`, serves the home's sources on `listen`."),
  slack: section({
    host: option.describe("With `port`, the address to listen on. By default it is 127.0.0.1."),
    port: option.describe("Takes signed HTTP requests on this port, in place of Socket Mode."),
    concludeAfter: option.describe("When the facilitator is made to conclude. By default it is `5m`."),
    closeAfter: option.describe("When a conversation closes regardless. By default it is `10m`."),
    turns: option.describe(
      "How many turns agents get until a person writes again, up to 9999. By default it is 30.",
    ),
    console: option.describe("The URL of the console where an approver can sign. Webhooks link to it too."),
  })
    .optional()
    .describe("Runs the home's Slack app, as `quorate team slack` does."),

  serve: Serve.prefault({}).describe("Whose agents the node works for. By default it serves nobody."),
  caps: section({
    ...perDay,
    agent: section(perDay).prefault({}).describe("For each agent. By default it is half of the node's."),
    agents: z
      .record(z.string().regex(/^[1-9]\d*$/), section(perDay), { error: "expected agents by ID" })
      .default({})
      .describe("For one agent, by its ID, in place of `agent`."),
    asker: section(perDay)
      .prefault({})
      .describe("For each asker of an agent, but its owner. By default it is half of the agent's."),
    strangers: section({
      ...perDay,
      callsPerDay: schema.count
        .optional()
        .describe(
          "Calls that make the committer read the chain, from all whom no agent lists. A tenth may come at once. By default it is 5000, if the node has a cap.",
        ),
    })
      .prefault({})
      .describe(
        "For all of an agent's askers who get in through `anyone`, together. By default it is half of the agent's. Each gets at most a quarter of it, and all agents' strangers half of the node's.",
      ),
    leastTipEth: ether
      .optional()
      .describe(
        "The least tip of a request on chain by anyone but the owner. One that tips less is left to expire. By default it is 0.",
      ),
  })
    .prefault({})
    .describe(
      "The most that a day may cost, from midnight UTC. `tokensPerDay` and `ethPerDay` here are for the whole node, which has no cap by default.",
    ),
  rpc: list(secret(/^https?:$/, "an http or https URL"))
    .default([])
    .describe(
      "RPC URLs, or `$NAME`s, in the order that they are tried. By default it is the one given to `quorate init`.",
    ),
  rpcCallsPerDay: schema.positive
    .optional()
    .describe("The RPC's daily quota, which only `quorate doctor` uses. By default it is a free plan's."),
  database: database.describe(
    "A PostgreSQL URL, or `$NAME`, for the executor and the relayer. By default they use SQLite in the home.",
  ),
  listen: section(address(DEFAULT_PORTS.listen))
    .prefault({})
    .describe(
      "Where others call the committer and the sources. An executor or a relayer opens no port. A port that `committer.endpoint` relies on never gives way to a free one.",
    ),
  front: section({
    ...address(DEFAULT_PORTS.front),
    chat: z.boolean().default(true).describe("Serves Chat Completions."),
    a2a: z.boolean().optional().describe("Serves A2A. By default it follows `chat`."),
    console: z.boolean().default(true).describe("Serves the console."),
  })
    .optional()
    .describe(
      "The operator's own port, for health, metrics, Chat Completions, A2A and the console. None is opened if this is left out. Keep it private.",
    ),
  public: section({
    ...address(DEFAULT_PORTS.public),
    url: Endpoint.optional().describe("How they reach it, through a proxy."),
  })
    .optional()
    .describe("The port where strangers find agents and pay them. None is opened if this is left out."),
  facilitator: secret(/^https?:$/, "an http or https URL")
    .optional()
    .describe(
      "The URL, or `$NAME`, of an x402 facilitator that settles strangers' payments, in place of this node's relayer.",
    ),
  log: z
    .enum(["debug", "info", "warn", "error", "silent"])
    .default("info")
    .describe("The log is JSON lines on standard error."),

  // Each of these, if left out, is what the home's own files say.
  settings: z
    .partialRecord(Settings.keyof(), z.number())
    .optional()
    .describe(
      "Any of the network's settings, in place of those in `network.json`. Members should agree on them.",
    ),
  models: section(ModelsConfig.omit({ version: true }).shape)
    .optional()
    .describe("What `models.json` would hold, without `version`, in place of that file."),
  tools: section(ToolsConfig.omit({ version: true }).shape)
    .optional()
    .describe("The same for `tools.json`."),
  web: section(WebConfig.omit({ version: true }).shape)
    .optional()
    .describe("The same for `web.json`."),
  browser: section(BrowserFile.omit({ version: true }).shape)
    .optional()
    .describe("The same for `browser.json`."),
  sourceServers: NetworkConfig.shape.sourceServers.describe(
    "The URL of each source server, by its key's address, in place of those in `network.json`.",
  ),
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
