// Anyone can sign an access token, so what a call may cost this node depends on who makes it.
import {
  type BodyLimit,
  type BodyRules,
  createRateLimit,
  type Handler,
  KIB,
  MAX_BODY_BYTES,
  MIB,
} from "@quorate/host";
import { committerRoutes, notaryRoutes, QuorateError, type Route } from "@quorate/protocol";
import { type Connection, getApprover } from "@quorate/sdk";
import { type BlockWatcher, countAgentsOf } from "@quorate/sdk/internal";
import { namedAskers, type View } from "@quorate/validation";
import type { Address } from "viem";
import { memberRoutes } from "./routes.ts";

export type Callers = Required<BodyRules> & {
  /** Marks as known those whom a served agent names, or forgets them if it is served no more. */
  note(view: View): void;
  /** Marks as known an owner who has brought an agent's data, which may be before the agent names this committee. */
  welcome(owner: Address): void;
  /** Counts a call that makes this node read the chain, and throws if strangers have made too many. */
  spendRead(caller: Address): void;
  /** Likewise for an access token that only the chain can check. Anyone can name a known caller in one. */
  spendClaim(caller: Address): void;
  /** The handler, with its calls counted as reads if they are. */
  guard(handler: Handler): Handler;
};

const SMALL = 64 * KIB;
const small: BodyLimit = { anyone: SMALL, known: SMALL };
const forKnown: BodyLimit = { anyone: SMALL, known: MAX_BODY_BYTES };
/** A list of 10,000 IDs. */
const polling: BodyLimit = { anyone: MIB, known: MIB };
/** The chain vouches for what these routes take, so a key that acts for a Safe may bring it. */
const vouched: BodyLimit = { anyone: 4 * MIB, known: MAX_BODY_BYTES };

const { putAddressBook, putDefinition, putRecords, submitConfirmation, submitRequest } = committerRoutes;

/** One that can be answered fits in a record, which is at most 4 MiB. */
const request: BodyLimit = { anyone: 2 * MIB, known: 5 * MIB };

const limits = new Map<Route, BodyLimit>([
  [submitRequest, request],
  [committerRoutes.withdrawRequest, request],
  [putAddressBook, vouched],
  [putDefinition, vouched],
  [putRecords, vouched],
  [committerRoutes.pullJobs, polling],
  [committerRoutes.pullRelayWork, polling],
  // An action's 32 KiB as hex, and a contract wallet's signature.
  [submitConfirmation, { anyone: 256 * KIB, known: 256 * KIB }],
  [committerRoutes.submitCandidate, forKnown],
  [committerRoutes.submitCandidates, forKnown],
  [notaryRoutes.send, forKnown],
  ...Object.values(memberRoutes).map((route): [Route, BodyLimit] => [route, forKnown]),
]);

const reading = new Set<Route>([
  submitRequest,
  putAddressBook,
  putDefinition,
  putRecords,
  committerRoutes.getAddressBook,
  committerRoutes.withdrawRequest,
  committerRoutes.findProposals,
  committerRoutes.getDefinition,
  committerRoutes.listTriggers,
  committerRoutes.getRecords,
  submitConfirmation,
]);

const DAY_SECONDS = 86_400;

export function createCallers(options: {
  connection: Connection;
  blocks: BlockWatcher;
  /** The members, and whomever the operator has named. */
  known: readonly Address[];
  strangerCallsPerDay?: number | undefined;
}): Callers {
  const { connection, blocks, strangerCallsPerDay: perDay = Number.POSITIVE_INFINITY } = options;
  const always = new Set(options.known);
  const named = new Map<number, { state: string; accounts: Set<Address> }>();
  // A tenth may come at once, and the rest come evenly, so that one flood shuts others out for seconds and not for a day.
  const rate = { burst: Math.ceil(perDay / 10), perSecond: (0.9 * perDay) / DAY_SECONDS };
  const fits = createRateLimit(rate);

  const isKnown = (caller: Address): boolean =>
    always.has(caller) || named.values().some(({ accounts }) => accounts.has(caller));

  function spendRead(caller: Address): void {
    if (!isKnown(caller)) spend("strangers", caller);
  }

  function spend(bucket: "strangers" | "claims", caller: Address): void {
    if (!Number.isFinite(perDay) || fits(bucket)) return;
    const when = perDay > 0 ? `Try again in ${Math.ceil(1 / rate.perSecond)} s, or have` : "Have";
    throw new QuorateError(
      "rate_limited",
      `Callers whom none of this node's agents list have used up their calls. ${when} the agent's owner list ${caller}.`,
    );
  }

  /** No definition names the approver. A read at the last block seen is cached, so strangers cannot multiply it. */
  async function isApprover(input: unknown, caller: Address): Promise<boolean> {
    const agentId = submitConfirmation.input.safeParse(input).data?.confirmation.agentId;
    if (agentId === undefined || !named.has(agentId)) return false;
    const { latest } = await blocks.current();
    return (await getApprover(connection, agentId, { blockHash: latest.hash })).holder === caller;
  }

  return {
    isKnown,
    spendRead,
    spendClaim: (caller) => spend(isKnown(caller) ? "claims" : "strangers", caller),
    limitOf: (route) => limits.get(route) ?? small,
    // An owner's first call can come before this node has seen the agent.
    async mayExceed(caller, route) {
      if (route !== putDefinition && route !== putRecords) return false;
      spendRead(caller);
      return (await countAgentsOf(connection, caller)) > 0;
    },
    welcome: (owner) => void always.add(owner),
    note(view) {
      const { agentId, owner, epoch } = view.agent;
      if (view.status === "not-served") return void named.delete(agentId);
      const state = `${epoch} ${view.status}`;
      if (named.get(agentId)?.state === state) return;
      const definition = view.status === "ready" ? view.definition : undefined;
      const readers = definition?.readers === "anyone" ? [] : (definition?.readers ?? []);
      const listed = definition ? [...definition.executors, ...namedAskers(definition), ...readers] : [];
      named.set(agentId, { state, accounts: new Set([owner, ...listed]) });
    },
    guard: (handler) =>
      reading.has(handler.route)
        ? {
            ...handler,
            async answer(input, call) {
              try {
                spendRead(call.caller);
              } catch (error) {
                if (handler.route !== submitConfirmation || !(await isApprover(input, call.caller)))
                  throw error;
              }
              return handler.answer(input, call);
            },
          }
        : handler,
  };
}
