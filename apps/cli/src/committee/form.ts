import { join } from "node:path";
import { createKeygen, groupKeyOf, type Registration } from "@quorate/committer";
import { paths, readHomeJson, writePrivateJson } from "@quorate/home/files";
import { DEFAULT_KEY, keyAddress, loadKey } from "@quorate/home/keys";
import { readShare, saveShare } from "@quorate/home/keys/shares";
import {
  createAuthenticator,
  createLogger,
  createRoutes,
  KIB,
  MAX_BODY_BYTES,
  type Server,
  shakeHands,
  withHandshake,
} from "@quorate/host";
import { release } from "@quorate/node/release";
import { type Committee, isQuorateError, QuorateError, schema, sleep } from "@quorate/protocol";
import { type Connection, createNodeClient, getCommittee, sendTransaction } from "@quorate/sdk";
import { findCommitteeId, isSignedBy, registerCommitteeTransaction } from "@quorate/sdk/internal";
import type { Hex, LocalAccount } from "viem";
import { z } from "zod";
import type { Invitation } from "./invitation.ts";

export type Forming = {
  home: string;
  connection: Connection;
  account: LocalAccount;
  invitation: Invitation;
  /** Opens the member's port. A committee of one needs none. */
  listen?(): Promise<Server>;
  signal: AbortSignal;
  progress(message: string): void;
};

/** How far this home has come with an invitation. It is written before anything is sent. */
const Progress = z.object({ version: z.literal(1), signatures: z.array(schema.hex).optional() });

/** How long each member leaves the registration to the one before it. */
const TURN_MS = 15_000;
const POLL_MS = 500;

/** Takes one member from an invitation to a registered committee. Run again, it finishes what can be finished. */
export async function formCommittee(forming: Forming): Promise<Committee> {
  const { home, connection, invitation } = forming;
  const { name, members, threshold } = invitation;
  const path = join(home, "invitations", `${name}.json`);
  const before = readHomeJson(path, Progress);
  if (!before) {
    const registration = await generate(forming, () => writePrivateJson(path, { version: 1 }));
    writePrivateJson(path, { version: 1, signatures: registration.signatures });
    return register(forming, registration);
  }

  // A second first round under one name is what a cheater would sign, so a key is never generated again.
  const share = readShare(paths.share(home, name));
  const terms = share && { members, threshold, key: groupKeyOf(share), transcript: share.transcript };
  if (terms && before.signatures) return register(forming, { ...terms, signatures: before.signatures });
  const committeeId = terms && (await findCommitteeId(connection, terms));
  if (committeeId) return getCommittee(connection, committeeId);
  throw new QuorateError(
    "conflict",
    "A key generation with this invitation was cut short. Make a new one, for everyone: quorate committee invite",
  );
}

async function generate(forming: Forming, onStart: () => void): Promise<Registration> {
  const { home, connection, account, invitation, signal } = forming;
  const { deployment } = connection;
  const { name, members, threshold } = invitation;
  const keygen = createKeygen({
    deployment,
    account,
    members,
    threshold,
    name,
    nodes: createNodeClient(deployment, account),
    keep: async (share) => saveShare(home, name, share),
  });
  const node = account.address;
  const authenticate = createAuthenticator({
    deployment,
    node,
    isSignedBy: (...signed) => isSignedBy(connection, ...signed),
  });
  const routes = createRoutes(keygen.handlers, {
    authenticate,
    log: createLogger("silent"),
    bodies: {
      limitOf: () => ({ anyone: 64 * KIB, known: MAX_BODY_BYTES }),
      isKnown: (caller) => members.some((member) => member.account === caller),
    },
  });

  const server = await forming.listen?.();
  try {
    server?.serve(withHandshake(routes, { release, node, deployment }));
    await waitForPeers(forming);
    onStart();
    return (await keygen.run(signal)).registration;
  } finally {
    await server?.close();
  }
}

/** Until everyone is there nothing is sent, so a member that gives up waiting can use the invitation again. */
async function waitForPeers({ connection, account, invitation, signal, progress }: Forming): Promise<void> {
  const peers = invitation.members.filter((member) => member.account !== account.address);
  for (let said = ""; ; await sleep(POLL_MS, signal)) {
    const answers = await Promise.allSettled(peers.map((peer) => shakeHands(peer, connection.deployment)));
    const errors = answers.flatMap((answer) => (answer.status === "rejected" ? [answer.reason] : []));
    if (errors.length === 0) return;
    const mismatch = errors.find((error) => isQuorateError(error, "unsupported_version", "wrong_chain"));
    if (mismatch) throw mismatch;

    const absent = peers.filter((_, index) => answers[index]?.status === "rejected");
    const names = absent.map(({ account, endpoint }) => `${account} at ${endpoint}`).join(", ");
    if (signal.aborted) {
      throw new QuorateError(
        "timeout",
        `No answer came from ${names}. Check that each has run quorate committee join with its port open, and run this again.`,
      );
    }
    if (names !== said) progress(`Waiting for ${names}…`);
    said = names;
  }
}

/** Any member may send it, and the contract takes it once. They go in turn, so that as a rule one pays. */
async function register(
  forming: Forming,
  registration: Registration & { signatures: Hex[] },
): Promise<Committee> {
  const { connection, account, signal, progress } = forming;
  const place = registration.members.findIndex((member) => member.account === account.address);
  let dueAt = performance.now() + place * TURN_MS;
  let failure: QuorateError | undefined;
  for (;;) {
    const committeeId = await findCommitteeId(connection, registration);
    if (committeeId) return getCommittee(connection, committeeId);
    if (failure && (signal.aborted || registration.members.length === 1)) {
      throw new QuorateError(failure.code, `${failure.message} The share is kept: run this again to finish.`);
    }
    if (performance.now() < dueAt && !signal.aborted) {
      await sleep(POLL_MS, signal);
      continue;
    }
    try {
      await sendTransaction(
        connection,
        await payerOf(forming),
        registerCommitteeTransaction(connection, registration),
      );
    } catch (error) {
      if (!isQuorateError(error, "insufficient_funds")) throw error;
      if (!failure && registration.members.length > 1)
        progress(`${error.message} Another member may pay instead…`);
      failure = error;
    }
    dueAt = performance.now() + TURN_MS;
  }
}

async function payerOf({
  home,
  connection: { client, deployment },
  account,
}: Forming): Promise<LocalAccount> {
  const owner = keyAddress(home, DEFAULT_KEY);
  if (!owner || (await client.getBalance({ address: account.address })) > 0n) return account;
  return (await client.getBalance({ address: owner })) > 0n
    ? loadKey(home, DEFAULT_KEY, deployment)
    : account;
}
