// What the page asks of the server that serves it. Both sides work from these routes.
import { Deployment, defineRoute, done, MAX_RUN_LINES, schema } from "@quorate/protocol";
import { z } from "zod";

/** One of the local network's people. The server holds the key, and signs for the page. */
export const Person = z.object({ name: z.string(), address: schema.address });
export type Person = z.output<typeof Person>;

export const ConsoleInfo = z.object({
  version: z.literal(1),
  deployment: Deployment,
  /** The tokens that the operator vouches for, by symbol. */
  tokens: z.record(z.string(), schema.address),
  /** The committees whose members the page is allowed to call. */
  committees: z.array(schema.positive),
  /** Empty anywhere but on the local network. */
  people: z.array(Person),
});
export type ConsoleInfo = z.output<typeof ConsoleInfo>;

/**
 * Passes on the few reads of the chain that the page makes, and refuses any other.
 * @route POST /v1/console/rpc
 * @caller Whoever can reach the front. On the local network, only the console's own page.
 * @body One JSON-RPC call.
 * @reply A JSON-RPC reply.
 */
export const RPC_PATH = "/v1/console/rpc";

/**
 * Tells the page which network it is on.
 * @caller Whoever can reach the front. On the local network, only the console's own page.
 */
export const siteRoute = defineRoute("console/site", {}, ConsoleInfo);

const RunLine = z.strictObject({
  key: schema.hash,
  payee: schema.address,
  asset: schema.address,
  amount: schema.uint256,
});

/**
 * Simulates a run, and says why it would fail.
 * @caller Whoever can reach the front. On the local network, only the console's own page.
 */
export const tryRunRoute = defineRoute(
  "console/try-run",
  {
    agentId: schema.positive,
    blockNumber: schema.count,
    funder: schema.address.optional(),
    lines: z.array(RunLine).min(1).max(MAX_RUN_LINES),
  },
  z.object({ revert: z.string().optional() }),
);

const TypedData = z.object({
  domain: z.object({ chainId: z.coerce.number(), verifyingContract: schema.address }),
  types: z.record(z.string(), z.array(z.object({ name: z.string(), type: z.string() }))),
  primaryType: z.string(),
  message: z.record(z.string(), z.unknown()),
});

export const Thread = z.object({
  isClosed: z.boolean(),
  /** The agents whose turns are under way. */
  answering: z.array(z.string()),
  messages: z.array(
    z.object({
      kind: z.enum(["person", "agent", "outcome", "notice"]),
      author: z.string(),
      text: z.string(),
      link: z.string().optional(),
    }),
  ),
});
export type Thread = z.output<typeof Thread>;

export const MAX_TEAM_MESSAGE = 16_000;

const thread = { agentIds: z.array(schema.positive).min(1).max(50), thread: schema.hash };

/** The local network's alone. */
export const localRoutes = {
  /**
   * Signs typed data as one of the local network's people.
   * @caller Only the console's own page, on the local network.
   */
  sign: defineRoute(
    "console/local/sign",
    { from: schema.address, typedData: TypedData },
    z.object({ signature: schema.hex }),
  ),
  /**
   * Sends a transaction as one of the local network's people.
   * @caller Only the console's own page, on the local network.
   */
  send: defineRoute(
    "console/local/send",
    { from: schema.address, to: schema.address, data: schema.hex, value: schema.uint256.optional() },
    z.object({ hash: schema.hash }),
  ),
  /**
   * Says something to a team. `speaker` is one of `agentIds`: a human agent that `from` holds. With none,
   * `from` is a guest.
   * @caller Only the console's own page, on the local network.
   */
  say: defineRoute(
    "console/local/say",
    {
      ...thread,
      from: schema.address,
      speaker: schema.positive.optional(),
      text: schema.text(MAX_TEAM_MESSAGE).min(1),
    },
    done,
  ),
  /**
   * Gives a team's conversation so far.
   * @caller Only the console's own page, on the local network.
   */
  read: defineRoute("console/local/read", thread, Thread),
};
