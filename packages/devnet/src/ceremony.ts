import { createKeygen, type KeyShare, type Registration } from "@quorate/committer";
import { createAuthenticator, createRoutes, type Logger, type Server } from "@quorate/host";
import { QuorateError } from "@quorate/protocol";
import { type Connection, createNodeClient } from "@quorate/sdk";
import { isSignedBy } from "@quorate/sdk/internal";
import type { LocalAccount } from "viem";

export type Participant = { account: LocalAccount; server: Server; keep(share: KeyShare): void };

const TIMEOUT_MS = 120_000;

/** Runs every member's side of a key generation, each behind its own server, as separate machines would. */
export async function generateCommitteeKey(
  connection: Connection,
  { participants, threshold, log }: { participants: readonly Participant[]; threshold: number; log: Logger },
): Promise<Registration> {
  const { deployment } = connection;
  const members = participants.map(({ account, server }) => ({
    account: account.address,
    endpoint: server.url,
  }));
  const keygens = participants.map(({ account, server, keep }) => {
    const nodes = createNodeClient(deployment, account);
    const keygen = createKeygen({
      deployment,
      account,
      members,
      threshold,
      nodes,
      keep: async (share) => keep(share),
    });
    const authenticate = createAuthenticator({
      deployment,
      node: account.address,
      isSignedBy: (...signed) => isSignedBy(connection, ...signed),
    });
    server.serve(createRoutes(keygen.handlers, { authenticate, log }));
    return keygen;
  });

  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const [first] = await Promise.all(keygens.map((keygen) => keygen.run(signal)));
  if (!first) throw new QuorateError("invalid_input", "The committee has no members. List at least one.");
  return first.registration;
}
