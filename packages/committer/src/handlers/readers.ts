import { type Handler, handle } from "@quorate/host";
import type { Replica } from "@quorate/memory";
import {
  type Agent,
  committerRoutes,
  firstPage,
  hashAddressBook,
  hashDefinition,
  type InteractionRecord,
  MAX_HINTS,
  type Pin,
  QuorateError,
} from "@quorate/protocol";
import { type Connection, getAgent, getApprover, getPolicy, type Hints } from "@quorate/sdk";
import type { BlockWatcher } from "@quorate/sdk/internal";
import { checkTemplate } from "@quorate/templates";
import {
  type AddressBooks,
  blocksAfter,
  type Definitions,
  type View,
  whyUnavailable,
} from "@quorate/validation";
import type { Address, Hash } from "viem";
import { forApprover, forAsker, isMember, isNodeOf, readsAll, throughGate } from "../access.ts";
import type { Callers } from "../callers.ts";
import type { Decisions } from "../decisions.ts";
import type { Ports } from "../member/ports.ts";

type Options = Pick<Ports, "members" | "chain" | "views"> & {
  connection: Connection;
  blocks: BlockWatcher;
  replica: Replica;
  definitions: Definitions;
  addressBooks: AddressBooks;
  decisions: Decisions;
  callers: Callers;
  signal: AbortSignal;
  /** Whether the operator works for the agent, and whether the agent also names this committee. */
  wouldServe(agent: Agent): boolean;
  serves(agent: Agent): boolean;
};

// Members are answered from the store as it is. They call while they build a view, so two that each
// built one to answer the other would deadlock.

async function recordsFor(
  options: Options,
  caller: Address,
  { agentId, hashes }: { agentId: number; hashes: Hash[] },
): Promise<(InteractionRecord | null)[]> {
  const { replica, views } = options;
  const view = isMember(options.members, caller) ? undefined : await views.fresh(agentId);
  const mayReadAll = !view || (await readsAll(options, view, caller));
  const stored = new Map((await replica.read(agentId, hashes)).map(({ hash, record }) => [hash, record]));
  async function ifApprover(record: InteractionRecord, latest: Pin): Promise<InteractionRecord | undefined> {
    const shown = forApprover(record, latest.timestamp);
    const approver = shown && (await getApprover(options.connection, agentId, { blockHash: latest.hash }));
    return approver?.holder === caller ? shown : undefined;
  }
  const records = await Promise.all(
    hashes.map(async (hash) => {
      const record = stored.get(hash) ?? (view ? undefined : await replica.readStaged(agentId, hash));
      if (mayReadAll || !record) return record;
      return forAsker(record, caller) ?? ifApprover(record, view.latest);
    }),
  );
  return throughGate(options.chain, records, { isNode: !view || (await isNodeOf(options, view, caller)) });
}

/** The agent at the latest block, if this node takes its data: as its committee, or from its owner before a move. */
async function requireTaken(
  options: Options,
  agentId: number,
  caller: Address,
  after?: number,
): Promise<{ agent: Agent; latest: Pin; landed: Pin }> {
  const { latest, landed } = await blocksAfter(options, after);
  const agent = await getAgent(options.connection, agentId, { blockHash: latest.hash });
  if (caller === agent.owner && options.wouldServe(agent)) options.callers.welcome(caller);
  if (options.serves(agent) || (caller === agent.owner && options.wouldServe(agent)))
    return { agent, latest, landed };
  const reason = whyUnavailable({ status: "not-served", latest, landed, agent });
  throw new QuorateError("agent_unavailable", reason ?? "not served");
}

/** Throws unless `caller` may read all of the agent. It gives the view that says so, of which a member needs none. */
async function requireReader(options: Options, agentId: number, caller: Address): Promise<View | undefined> {
  if (isMember(options.members, caller)) return undefined;
  const view = await options.views.fresh(agentId);
  if (await readsAll(options, view, caller)) return view;
  const message = `${caller} may not read agent ${agentId}. Its owner can add the address to \`readers\`.`;
  throw new QuorateError("forbidden", message);
}

export function readerHandlers(options: Options): Handler[] {
  const { definitions, addressBooks, blocks } = options;
  return [
    handle(committerRoutes.getRecords, async (input, { caller }) => {
      const records = await recordsFor(options, caller, input);
      return { records: firstPage(input.partial ? records.filter((record) => record !== null) : records) };
    }),

    handle(committerRoutes.findEntries, async ({ agentId, from }) => ({
      entries: await options.replica.entries(agentId, from, MAX_HINTS),
    })),

    handle(committerRoutes.findDecisions, async (query) => ({
      decisions: await options.decisions.hints(query),
    })),

    handle(committerRoutes.getDefinition, async ({ agentId, hash }, { caller }) => {
      await requireReader(options, agentId, caller);
      const definition = await definitions.get(agentId, hash);
      if (definition) return { definition };
      throw new QuorateError(
        "not_found",
        `This node lacks that definition of agent ${agentId}. Its owner can publish it with quorate agent update.`,
      );
    }),

    handle(committerRoutes.getAddressBook, async ({ hash, ...tenure }, { caller }) => {
      const view = await requireReader(options, tenure.agentId, caller);
      if (view && view.agent.transfers !== tenure.transfers) {
        throw new QuorateError(
          "forbidden",
          `That address book is another owner's, since agent ${tenure.agentId} has been transferred. Ask for the current one.`,
        );
      }
      const book = await addressBooks.get(tenure, hash);
      if (book) return { book };
      throw new QuorateError(
        "not_found",
        `This node lacks that address book of agent ${tenure.agentId}. Its owner can publish it with quorate agent update.`,
      );
    }),

    handle(committerRoutes.putAddressBook, async ({ agentId, book, after }, { caller }) => {
      const { agent, latest } = await requireTaken(options, agentId, caller, after);
      const policy = await getPolicy(options.connection, agentId, { blockHash: latest.hash });
      if (hashAddressBook(book) !== policy.addressBook) {
        throw new QuorateError(
          "conflict",
          `The policy of agent ${agentId} does not hold this address book's hash. Set the hash on chain first.`,
        );
      }
      await addressBooks.put(agent, book);
      return {};
    }),

    handle(committerRoutes.putRecords, async ({ agentId, records, entries = [] }, { caller }) => {
      const { landed } = await requireTaken(options, agentId, caller);
      const hints: Hints = {
        async *entries(_agentId, { from }) {
          yield entries.slice(from - 1);
        },
        decisions: async () => [],
      };
      await options.replica.follow(agentId, landed, (await blocks.current()).reorgs, hints);
      return { lacking: await options.replica.accept(agentId, records) };
    }),

    handle(committerRoutes.putDefinition, async ({ agentId, definition, after }, { caller }) => {
      const { agent } = await requireTaken(options, agentId, caller, after);
      if (hashDefinition(definition) !== agent.definitionHash) {
        throw new QuorateError(
          "conflict",
          `The registry holds another definition's hash for agent ${agentId}. Set this one's hash on chain first.`,
        );
      }
      for (const template of Object.values(definition.templates ?? {})) checkTemplate(template);
      await definitions.put(agentId, definition);
      return {};
    }),
  ];
}
