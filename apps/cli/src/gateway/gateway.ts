// What Chat Completions and A2A share, on the operator's front and on the public port.
import { paths } from "@quorate/home/files";
import { type Home, type OpenAgent, openHome, reach } from "@quorate/home/open";
import { createRateLimit, type Logger, openDatabase, type Rate } from "@quorate/host";
import type { RunningNode } from "@quorate/node";
import {
  type Agent,
  createCache,
  type Definition,
  describeError,
  explainMissing,
  isQuorateError,
  lazy,
  memo,
  QuorateError,
} from "@quorate/protocol";
import { getDefinition, resolveAgent } from "@quorate/sdk";
import { isOpenToStrangers } from "../agents/listing.ts";
import type { Offer, Order, Sale } from "../selling/order.ts";
import { openTasks, type Tasks } from "./tasks.ts";

export type GatewayOptions = {
  where: Parameters<typeof openHome>[0];
  log: Logger;
  serves(agent: Agent): boolean;
  /** Who settles payments: an x402 facilitator at this URL, or else the node's relayer. */
  facilitator: string | undefined;
  settle: RunningNode["settle"];
};

/** An agent that has opted in to callers without a token. */
export type Listing = OpenAgent & { definition: Definition };

export type Gateway = {
  log: Logger;
  open(): Promise<Home>;
  tasks(): Promise<Tasks>;
  /** Counts a call that has no token, and throws if there are too many. */
  admitStranger(): void;
  /** An agent that does not exist and one that has not opted in look the same. */
  findListing(name: string): Promise<Listing | undefined>;
  /** Throws `PaymentRequired` unless the order is paid for. */
  sell(offer: Offer, order: Order): Promise<Sale>;
};

/** For all callers without the token together. Each call reads the chain. */
const STRANGERS_RATE: Rate = { burst: 120, perSecond: 10 };

export function createGateway(options: GatewayOptions, cleanUp: AsyncDisposableStack): Gateway {
  const { where, log, serves } = options;
  const open = (): Promise<Home> => openHome(where);
  const fits = createRateLimit(STRANGERS_RATE);
  const definitions = createCache<Promise<Definition>>(256);
  const tasks = lazy(async () =>
    openTasks(cleanUp.adopt(openDatabase(paths.store(where.folder, "gateway.tasks")), (it) => it.destroy())),
  );
  const seller = lazy(async () => {
    const { createSeller } = await import("../selling/seller.ts").catch(explainMissing("@x402/core"));
    return createSeller({ ...options, tasks: await tasks() });
  });

  async function findListing(name: string): Promise<Listing | undefined> {
    const home = await open();
    const agent = await resolveAgent(home.connection, name);
    if (agent.role === "human" || !serves(agent)) return undefined;
    const opened = reach(home, agent);
    const definition = await memo(definitions, `${agent.agentId} ${agent.definitionHash}`, () =>
      getDefinition(opened.connection, opened.nodes, agent),
    );
    return isOpenToStrangers(definition) ? { ...opened, definition } : undefined;
  }

  return {
    log,
    open,
    tasks,
    admitStranger() {
      if (fits("strangers")) return;
      throw new QuorateError(
        "rate_limited",
        "The node is over its rate limit for calls without a token. Try again in a few seconds.",
      );
    },
    findListing: (name) =>
      findListing(name).catch((error) => {
        if (isQuorateError(error, "not_found", "invalid_input", "forbidden")) return undefined;
        // It may name the home's files.
        log.warn({ reason: describeError(error) }, "an agent could not be looked up for a stranger");
        throw new QuorateError("unavailable", "The node cannot look that agent up now. Try again.");
      }),
    sell: async (offer, order) => (await seller())(offer, order),
  };
}
