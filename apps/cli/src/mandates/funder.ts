import { findKey, loadKey } from "@quorate/home/keys";
import { type Home, type OpenAgent, reach } from "@quorate/home/open";
import { resolveSigner } from "@quorate/home/parse/signer";
import { invalidInput } from "@quorate/protocol";
import type { Address } from "viem";
import type { Context } from "../commands/command.ts";

/** Who grants or revokes. Another wallet's transactions depend on which wallet it is, so that is never assumed. */
export async function resolveFunder(
  home: Home,
  { as, unsigned }: Context,
  from: string | undefined,
): Promise<Address> {
  if (from !== undefined) return resolveSigner(home, from);
  if (unsigned && as === undefined)
    throw invalidInput("The transactions depend on whose wallet pays. Name it with --from ADDRESS.");
  return home.signer().address;
}

/** A funder need not be one of the agent's readers, so names are read with the owner's key if the home has it. */
export function asReader(opened: OpenAgent): OpenAgent {
  const { home, agent } = opened;
  const name = findKey(home.folder, agent.owner);
  if (!name) return opened;
  const owner = loadKey(home.folder, name, home.config.deployment);
  return reach({ ...home, signer: () => owner }, agent);
}
