import { openHome } from "@quorate/home/open";
import { parseSourceId, removeSource, requireSource } from "@quorate/home/sources/catalog";
import { QuorateError } from "@quorate/protocol";
import { getOwnerGrants } from "@quorate/sdk";
import type { Context, Input } from "../command.ts";

export async function run(context: Context, { args: [typed] }: Input<[string]>): Promise<void> {
  const home = await openHome(context);
  const { id, owner } = requireSource(home.folder, parseSourceId(typed));
  // A grant that outlived its source would open the next folder to take the ID.
  const grants = await getOwnerGrants(home.connection, owner);
  const open = grants.find(({ sourceId, status }) => sourceId === id && status !== "revoked");
  if (open) {
    const message = `Agent ${open.agentId} still holds what it read from ${id}. Revoke that first: quorate source revoke ${id} ${open.agentId}`;
    throw new QuorateError("conflict", message);
  }
  await removeSource(home.folder, id);
  context.output.result({ sourceId: id, txHashes: [] }, [
    `${id} is no longer served. Its folder is untouched.`,
  ]);
}
