// Gives an agent a long history far faster than asking would. The chain and the stores end up as they would
// have, except that the records carry no signatures, which nothing reads once a record is stored.
import { copyFileSync } from "node:fs";
import { aggregate, createShareSigner } from "@quorate/committer";
import type { LocalNetwork } from "@quorate/devnet";
import { openDatabase } from "@quorate/host";
import { openReplica, openSearch, type Replica } from "@quorate/memory";
import {
  type Agent,
  type Candidate,
  certificateDigest,
  type Definition,
  type GroupSignature,
  hashRecord,
  type Pin,
  type Request,
  randomHash,
  sessionOf,
  signCandidate,
  type Verdict,
} from "@quorate/protocol";
import { getHistoryHead, getPin, sendTransaction } from "@quorate/sdk";
import { commitTransaction, timeAfter } from "@quorate/sdk/internal";
import type { Hash, LocalAccount } from "viem";
import { utterance } from "../network.ts";

export type Seeded = { agent: Agent & { definition: Definition }; length: number };

const FIRST_WORDS = "The combination of the safe in Lisbon is 4471.";
const BATCH = 1_000;
const SESSION_LENGTH = 20;

export function recordOf(
  network: LocalNetwork,
  agent: Agent,
  { basis, pin, verdict }: { basis: number; pin: Pin; verdict?: Verdict },
  asked: Pick<Request, "text"> & Partial<Request>,
): Promise<Candidate> {
  const { agentId, epoch, definitionHash: definition, owner: asker } = agent;
  const session = sessionOf(agentId, `seed-${Math.floor(basis / SESSION_LENGTH)}`);
  const origin = { kind: "signed", signature: "0x" } as const;
  const request: Request = {
    version: 1,
    agentId,
    asker,
    session,
    deadline: 0,
    nonce: randomHash(),
    origin,
    ...asked,
  };
  const unsigned = { address: agent.owner, signTypedData: async () => "0x" } as unknown as LocalAccount;
  return signCandidate(network.connection.deployment, unsigned, {
    job: { agentId, requestId: randomHash(), basis, pin, round: 1 },
    epoch,
    definition,
    asker,
    session,
    memory: { recent: [], recalled: [] },
    ...(verdict && { verdict }),
    parts: [
      { kind: "request", salt: randomHash(), request },
      { kind: "response", salt: randomHash(), text: "Noted." },
    ],
  });
}

/** On the local network the shares do meet. */
function signAsCommittee({ committers }: LocalNetwork, digest: Hash): GroupSignature {
  const rounds = committers
    .map(({ share }) => createShareSigner(share))
    .map((signer) => ({ signer, ...signer.commit(digest) }));
  const commitments = rounds.map(({ commitment }) => commitment);
  const shares = rounds.map(({ signer, session }) => signer.sign(session, commitments));
  const result = committers[0] && aggregate(committers[0].share, { digest, commitments, shares });
  if (result && "signature" in result) return result.signature;
  throw new Error("The committee's shares did not make a signature.");
}

/** Commits the records that `make` gives, executes any verdict, and gives the history's new length. */
export async function commitRecords(
  network: LocalNetwork,
  replica: Replica,
  agent: Seeded["agent"],
  make: (basis: number, pin: Pin) => Promise<Candidate[]>,
): Promise<number> {
  const { connection, accounts } = network;
  const { agentId, epoch, definition } = agent;
  const [parent, pin] = await Promise.all([getHistoryHead(connection, agentId), getPin(connection)]);
  const records = await make(parent.length, pin);
  const verdicts = records.flatMap(({ header }) => header.verdict ?? []);

  const validUntil = timeAfter(pin) + 3_600;
  const entries = records.map((record) => ({ record: hashRecord(record), executor: record.header.executor }));
  const commit = { agentId, validUntil, entries, verdicts, settlements: [], publication: "0x" as const };
  const signature = signAsCommittee(
    network,
    certificateDigest(connection.deployment, { epoch, parent, commit }),
  );
  await replica.stage(agentId, records, validUntil);
  const certificate = { version: 1, epoch, parent, commit, signature } as const;
  await sendTransaction(
    connection,
    accounts.owner,
    commitTransaction(connection, certificate, { execute: verdicts.length > 0 }),
  );

  const { history } = await replica.follow(agentId, await getPin(connection));
  const place = {
    agentId,
    session: randomHash(),
    askerScope: agent.owner,
    basis: history.length,
    definition,
    isHidden: () => true,
  };
  await replica.recall(place, { text: "index", agentName: agent.label, recent: [] });
  return history.length;
}

export function seed(
  network: LocalNetwork,
  histories: readonly Seeded[],
  say: (step: string) => void,
): Promise<void> {
  return withOneStore(network, async (replica) => {
    for (const { agent, length: wanted } of histories) {
      const make = (from: number, pin: Pin): Promise<Candidate[]> =>
        Promise.all(
          Array.from({ length: Math.min(BATCH, wanted - from) }, (_, at) => from + at).map((basis) =>
            recordOf(network, agent, { basis, pin }, { text: basis === 0 ? FIRST_WORDS : utterance(basis) }),
          ),
        );
      for (let length = 0; length < wanted; ) {
        length = await commitRecords(network, replica, agent, make);
        if (length % (10 * BATCH) === 0) say(`${length} interactions`);
      }
    }
  });
}

/** Builds one store while the nodes are stopped, and gives each node a copy. Publish the definitions again after. */
export async function withOneStore(
  network: LocalNetwork,
  fill: (replica: Replica) => Promise<void>,
): Promise<void> {
  const holders = [...network.executors, ...network.committers];
  await Promise.all([...holders, network.relayer].map((node) => node.stop()));

  const [path, ...others] = holders.map(({ store }) => store) as [string, ...string[]];
  const database = openDatabase(path);
  const search = await openSearch({ database });
  const replica = await openReplica({ connection: network.connection, database, search });
  await fill(replica);
  await database.destroy();

  for (const other of others) copyFileSync(path, other);
  for (const node of [...holders, network.relayer]) await node.start();
}
