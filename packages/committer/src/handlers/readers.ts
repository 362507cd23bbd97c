import { type Handler, handle } from "@quorate/host";
import { whyUnavailable } from "@quorate/jobs";
import { committerRoutes, hashDefinition, type InteractionRecord, QuorateError } from "@quorate/protocol";
import { getAgent } from "@quorate/sdk";
import type { Address, Hash } from "viem";
import { isMember, readsAll } from "../access.ts";
import type { Node } from "../node.ts";

// Members are answered from the store as it is. They call while they build a view, so two that each
// built one to answer the other would wait for ever.

async function recordsFor(
  node: Node,
  caller: Address,
  { agentId, hashes }: { agentId: number; hashes: Hash[] },
): Promise<(InteractionRecord | undefined)[]> {
  const { replica, views, blocks } = node;
  const isPeer = isMember(node, caller);
  const mayReadAll =
    isPeer || (await readsAll(node, await views.at(agentId, await blocks.refresh()), caller));
  const stored = new Map((await replica.read(agentId, hashes)).map(({ hash, record }) => [hash, record]));
  return Promise.all(
    hashes.map(async (hash) => {
      const record = stored.get(hash) ?? (isPeer ? await replica.readStaged(agentId, hash) : undefined);
      return mayReadAll || record?.header.asker === caller ? record : undefined;
    }),
  );
}

export function readerHandlers(node: Node): Handler[] {
  const { connection, definitions, views, blocks } = node;
  return [
    handle(committerRoutes.getRecords, async (input, { caller }) => ({
      records: (await recordsFor(node, caller, input)).map((record) => record ?? null),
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

    handle(committerRoutes.putDefinition, async ({ agentId, definition }) => {
      const { latest, landed } = await blocks.refresh();
      const agent = await getAgent(connection, agentId, { blockHash: latest.hash });
      if (!node.serves(agent)) {
        const reason = whyUnavailable({ status: "not-served", latest, landed, agent });
        throw new QuorateError("agent_unavailable", reason ?? "not served");
      }
      if (hashDefinition(definition) !== agent.definitionHash) {
        throw new QuorateError(
          "conflict",
          "The registry holds another definition's hash. Set this one's first.",
        );
      }
      await definitions.put(agentId, definition);
      return {};
    }),
  ];
}
