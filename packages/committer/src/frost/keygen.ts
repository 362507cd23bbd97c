import { secp256k1 } from "@noble/curves/secp256k1.js";
import type { Handler } from "@quorate/host";
import {
  committeeTypedData,
  type Deployment,
  type GroupKey,
  hashJson,
  invalidInput,
  type Member,
  QuorateError,
  sameJson,
} from "@quorate/protocol";
import type { NodeClient } from "@quorate/sdk";
import type { Address, Hash, Hex, LocalAccount } from "viem";
import { cheated, createDealing, type Keys, soleKeys } from "./dealing.ts";
import { createMailbox } from "./mailbox.ts";
import {
  type Broadcast,
  type Ceremony,
  createCeremony,
  isMessageFrom,
  isSignatureOf,
  MAX_MEMBERS,
  type Message,
  type Signed,
  signMessage,
} from "./messages.ts";
import { createSealingKey, seal } from "./sealing.ts";
import { type Bytes, groupKeyOf, isThreshold, type KeyShare } from "./share.ts";

/** The arguments of the Committees contract's `register`. Every member ends with the same. */
export type Registration = {
  members: Member[];
  threshold: number;
  key: GroupKey;
  transcript: Hash;
  signatures: Hex[];
};

export type KeygenOptions = {
  deployment: Deployment;
  account: LocalAccount;
  /** The same accounts in the same order at every member. */
  members: readonly Member[];
  threshold: number;
  nodes: NodeClient;
  /**
   * Tells this key generation from others by the same members. Under a reused name a cheater can pass off
   * a member's old first round as an equivocation: that stops the key generation and names the wrong member.
   */
  name?: string;
  /** Stores the share. It is awaited before this member signs, so no committee registers on a share never kept. */
  keep?(share: KeyShare): Promise<void>;
  /** Hears whose messages are still missing. */
  onWait?(members: Address[]): void;
};

export type Keygen = {
  /** Serve these until `run` settles. */
  handlers: Handler[];
  /** Runs once. It needs every member, and waits for late ones until abort. */
  run(signal: AbortSignal): Promise<{ share: KeyShare; registration: Registration }>;
};

/**
 * One member's side of a distributed key generation. Members broadcast their polynomials, echo what they
 * saw, send each other encrypted shares, and sign the result. No one ever holds the group's secret.
 */
export function createKeygen(options: KeygenOptions): Keygen {
  const { deployment, account, members, threshold, nodes, name = "", keep, onWait } = options;
  const self = account.address;
  const ceremony = createCeremony({ deployment, members: members.map((it) => it.account), threshold }, name);
  requireWellFormed(ceremony, self);
  const peers = members.filter((member) => member.account !== self);
  const mailbox = createMailbox({ ceremony, peers, nodes, onWait });

  async function broadcast<Body extends Message>(message: Body): Promise<Signed<Body>> {
    const signed = await signMessage(ceremony, account, message);
    for (const peer of peers) mailbox.send(peer, signed);
    return signed;
  }

  /** The first round in the members' order, once every member has shown that it saw the same. */
  async function agreeOnFirstRound(own: Broadcast, signal: AbortSignal): Promise<Broadcast[]> {
    const signed = await broadcast(own);
    const heard = await mailbox.collect("broadcast", signal);
    const broadcasts = ceremony.members.map((member) => heard.get(member) ?? signed);
    await broadcast({ round: "echo", broadcasts });
    for (const [witness, { message }] of await mailbox.collect("echo", signal)) {
      await requireSameRound(ceremony, broadcasts, { witness, broadcasts: message.broadcasts });
    }
    return broadcasts.map(({ message }) => message);
  }

  async function generateTogether(signal: AbortSignal): Promise<Keys & { transcript: Hash }> {
    const dealing = createDealing(ceremony, self);
    try {
      const { publicKey: encryptionKey, open } = await createSealingKey();
      const firstRound = await agreeOnFirstRound(
        { round: "broadcast", ...dealing.polynomial, encryptionKey },
        signal,
      );
      const broadcastOf = (member: Address): Broadcast =>
        firstRound[ceremony.members.indexOf(member)] as Broadcast;
      const polynomials = new Map(peers.map((peer) => [peer.account, broadcastOf(peer.account)]));

      const dealt = dealing.deal(polynomials);
      for (const peer of peers) {
        const sealed = await seal(
          broadcastOf(peer.account).encryptionKey,
          dealt.get(peer.account) as Uint8Array,
        ).catch(() => {
          throw cheated(peer.account, "sent an encryption key that cannot be used");
        });
        mailbox.send(peer, await signMessage(ceremony, account, { round: "share", sealed }));
      }

      const secrets = new Map<Address, Bytes>();
      for (const [peer, { message }] of await mailbox.collect("share", signal)) {
        const secret = await open(message.sealed).catch(() => {
          throw cheated(peer, "sent a share that cannot be decrypted");
        });
        secrets.set(peer, secret);
      }
      return { ...dealing.finish(polynomials, secrets), transcript: transcriptOf(ceremony, firstRound) };
    } finally {
      dealing.forget();
    }
  }

  function generateAlone(): Keys & { transcript: Hash } {
    const keys = soleKeys();
    return { ...keys, transcript: transcriptOf(ceremony, [keys.groupKey]) };
  }

  async function endorse(key: GroupKey, transcript: Hash, signal: AbortSignal): Promise<Registration> {
    const typedData = committeeTypedData(deployment, {
      members: ceremony.members,
      threshold,
      key,
      transcript,
    });
    const own = await broadcast({ round: "endorsement", signature: await account.signTypedData(typedData) });
    const heard = await mailbox.collect("endorsement", signal);
    for (const [peer, { message }] of heard) {
      if (!(await isSignatureOf(peer, typedData, message.signature)))
        throw cheated(peer, "signed another key or transcript");
    }
    const signatures = ceremony.members.map((member) => (heard.get(member) ?? own).message.signature);
    return { members: [...members], threshold, key, transcript, signatures };
  }

  return {
    handlers: [mailbox.handler],
    async run(signal) {
      try {
        const keys = peers.length === 0 ? generateAlone() : await generateTogether(signal);
        const share: KeyShare = {
          version: 1,
          member: self,
          members: [...ceremony.members],
          threshold,
          ...keys,
        };
        const key = groupKeyOf(share);
        // The contract passes x to `ecrecover` as a scalar. About one key in 2^128 is too large for that.
        if (key.x >= secp256k1.Point.Fn.ORDER) {
          throw new QuorateError("refused", "The group key's x is not below the group order. Start again.");
        }
        await keep?.(share);
        return { share, registration: await endorse(key, share.transcript, signal) };
      } catch (error) {
        // Any other error may hold what is not for peers to read, such as a path.
        const reason =
          error instanceof QuorateError
            ? error.message
            : "Key generation failed at this member. See its log.";
        await broadcast({ round: "stop", reason: reason.slice(0, 2_000).toWellFormed() });
        throw error;
      } finally {
        await mailbox.close(signal);
      }
    },
  };
}

function transcriptOf(ceremony: Ceremony, firstRound: readonly unknown[]): Hash {
  return hashJson("keygen-transcript", { ceremony: ceremony.id, firstRound });
}

function requireWellFormed({ members, threshold }: Ceremony, self: Address): void {
  if (!members.includes(self))
    throw invalidInput(`${self} is not among the members. List it, or use a member's key.`);
  if (new Set(members).size < members.length) throw invalidInput("A member is listed twice. List each once.");
  if (members.length > MAX_MEMBERS)
    throw invalidInput(`There are too many members. List at most ${MAX_MEMBERS}.`);
  if (!isThreshold(threshold, members.length)) {
    const range = `${Math.floor(members.length / 2) + 1} to ${members.length}`;
    throw invalidInput(
      `The threshold must be over half the members, and at most all. Choose one from ${range}.`,
    );
  }
}

/** Where two views differ, the signature settles who lied: the author if it is good, else the witness. */
async function requireSameRound(
  ceremony: Ceremony,
  seen: readonly Signed<Broadcast>[],
  { witness, broadcasts }: { witness: Address; broadcasts: readonly Signed<Broadcast>[] },
): Promise<void> {
  for (const [index, author] of ceremony.members.entries()) {
    const echoed = broadcasts[index];
    if (echoed && sameJson(echoed.message, seen[index]?.message)) continue;
    throw echoed && (await isMessageFrom(ceremony, author, echoed))
      ? cheated(author, "signed two different first rounds")
      : cheated(witness, "misreported the first round");
  }
}
