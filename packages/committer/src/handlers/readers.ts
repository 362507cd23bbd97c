import { type Handler, handle } from "@quorate/host";
import { whyUnavailable } from "@quorate/jobs";
import {
  type Agent,
  committerRoutes,
  firstPage,
  hashDefinition,
  type InteractionRecord,
  MAX_HINTS,
  type Pin,
  QuorateError,
} from "@quorate/protocol";
import { getAgent, type Hints } from "@quorate/sdk";
import { checkTemplate } from "@quorate/templates";
import type { Address, Hash } from "viem";
import { forAsker, isMember, isNodeOf, readsAll, throughGate } from "../access.ts";
import { blocksAfter, type Node } from "../node.ts";

// Members are answered from the store as it is. They call while they build a view, so two that each
// built one to answer the other would deadlock.

async function recordsFor(
  node: Node,
  caller: Address,
  { agentId, hashes }: { agentId: number; hashes: Hash[] },
): Promise<(InteractionRecord | null)[]> {
  const { replica, views, blocks } = node;
  const view = isMember(node, caller) ? undefined : await views.at(agentId, await blocks.refresh());
  const mayReadAll = !view || (await readsAll(node, view, caller));
  const stored = new Map((await replica.read(agentId, hashes)).map(({ hash, record }) => [hash, record]));
  const records = await Promise.all(
    hashes.map(async (hash) => {
      const record = stored.get(hash) ?? (view ? undefined : await replica.readStaged(agentId, hash));
      return mayReadAll ? record : record && forAsker(record, caller);
    }),
  );
  return throughGate(node, records, { isNode: !view || (await isNodeOf(node, view, caller)) });
}

/** The agent at the latest block, if this node takes its data: as its committee, or from its owner before a move. */
async function requireTaken(
  node: Node,
  agentId: number,
  caller: Address,
  after?: number,
): Promise<{ agent: Agent; landed: Pin }> {
  const { latest, landed } = await blocksAfter(node, after);
  const agent = await getAgent(node.connection, agentId, { blockHash: latest.hash });
  if (caller === agent.owner && node.wouldServe(agent)) node.callers.welcome(caller);
  if (node.serves(agent) || (caller === agent.owner && node.wouldServe(agent))) return { agent, landed };
  const reason = whyUnavailable({ status: "not-served", latest, landed, agent });
  throw new QuorateError("agent_unavailable", reason ?? "not served");
}

export function readerHandlers(node: Node): Handler[] {
  const { definitions, views, blocks } = node;
  return [
    handle(committerRoutes.getRecords, async (input, { caller }) => {
      const records = await recordsFor(node, caller, input);
      return { records: firstPage(input.partial ? records.filter((record) => record !== null) : records) };
    }),

    handle(committerRoutes.findEntries, async ({ agentId, from }) => ({
      entries: await node.replica.entries(agentId, from, MAX_HINTS),
    })),

    handle(committerRoutes.findDecisions, async (query) => ({
      decisions: await node.decisions.hints(query),
    })),

    handle(committerRoutes.getDefinition, async ({ agentId, hash }, { caller }) => {
      if (!isMember(node, caller)) {
        const view = await views.at(agentId, await blocks.refresh());
        if (!(await readsAll(node, view, caller))) {
          const message = `${caller} may not read that agent. Its owner can add the address to \`readers\`.`;
          throw new QuorateError("forbidden", message);
        }
      }
      const definition = await definitions.get(agentId, hash);
      if (definition) return { definition };
      throw new QuorateError("not_found", "This node lacks that definition. Its owner can publish it again.");
    }),

    handle(committerRoutes.putRecords, async ({ agentId, records, entries = [] }, { caller }) => {
      const { landed } = await requireTaken(node, agentId, caller);
      const hints: Hints = {
        async *entries(_agentId, { from }) {
          yield entries.slice(from - 1);
        },
        decisions: async () => [],
      };
      await node.replica.follow(agentId, landed, (await blocks.current()).reorgs, hints);
      return { lacking: await node.replica.accept(agentId, records) };
    }),

    handle(committerRoutes.putDefinition, async ({ agentId, definition, after }, { caller }) => {
      const { agent } = await requireTaken(node, agentId, caller, after);
      if (hashDefinition(definition) !== agent.definitionHash) {
        throw new QuorateError(
          "conflict",
          "The registry holds another definition's hash. Set this one's first.",
        );
      }
      for (const template of Object.values(definition.templates ?? {})) checkTemplate(template);
      await definitions.put(agentId, definition);
      return {};
    }),
  ];
}
