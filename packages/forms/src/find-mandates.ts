import { type Connection, getMandate, listMandateIds, type MandateId, type MandateState } from "@quorate/sdk";
import { countAgents, readEach } from "@quorate/sdk/internal";
import type { Address } from "viem";

const PAGE = 200;

async function idsOf(connection: Connection, agentId: number): Promise<MandateId[]> {
  const ids: MandateId[] = [];
  for (let start = 0; ids.length === start; start += PAGE) {
    ids.push(...(await listMandateIds(connection, { agentId, start, count: PAGE })));
  }
  return ids;
}

/** The latest mandates, live or ended, that match whatever is given. */
export async function findMandates(
  connection: Connection,
  {
    agentId,
    funder,
    token,
  }: { agentId?: number | undefined; funder?: Address | undefined; token?: Address | undefined },
): Promise<MandateState[]> {
  const agentIds = agentId
    ? [agentId]
    : Array.from({ length: await countAgents(connection) }, (_, index) => index + 1);
  const ids = await readEach(agentIds, async (agentId) =>
    funder && token ? [{ agentId, funder, token }] : idsOf(connection, agentId),
  );
  const wanted = ids.flat().filter((id) => !funder || id.funder === funder);
  return (await readEach(wanted, (id) => getMandate(connection, id))).flatMap((it) => it ?? []);
}
