import { createLocks, createNotifier, type Handler, handle } from "@quorate/host";
import { isQuorateError, type Member, QuorateError, sameJson, sleep } from "@quorate/protocol";
import type { NodeClient } from "@quorate/sdk";
import type { Address } from "viem";
import {
  type Ceremony,
  isMessageFrom,
  keygenRoute,
  type MessageOf,
  type Round,
  type Signed,
} from "./messages.ts";

/** Carries one member's signed messages to and from its peers, who may not have started yet. */
export type Mailbox = {
  handler: Handler;
  /** Delivers in order, in the background, trying until the peer answers. */
  send(peer: Member, signed: Signed): void;
  /** Waits for every peer's message of a round. */
  collect<Name extends Round>(
    round: Name,
    signal: AbortSignal,
  ): Promise<Map<Address, Signed<MessageOf<Name>>>>;
  /** Gives what is still undelivered a last chance, and stops. */
  close(signal: AbortSignal): Promise<void>;
};

const RETRY_MS = 200;

/** A peer that has finished may hang up before it acknowledges, so the last delivery has a timeout. */
const LINGER_MS = 3_000;

export function createMailbox(options: {
  ceremony: Ceremony;
  peers: readonly Member[];
  nodes: NodeClient;
  onWait?: ((members: Address[]) => void) | undefined;
}): Mailbox {
  const { ceremony, peers, nodes, onWait } = options;
  const inboxes = new Map(peers.map(({ account }) => [account, new Map<Round, Signed>()]));
  const faults = new Map<Address, QuorateError>();
  const changed = createNotifier();
  const inOrder = createLocks<Address>();
  const closed = new AbortController();

  function fail(peer: Address, error: QuorateError): QuorateError {
    if (!faults.has(peer)) faults.set(peer, error);
    changed.notify();
    return error;
  }

  const handler = handle(keygenRoute, async ({ ceremony: id, ...signed }, { caller }) => {
    const inbox = inboxes.get(caller);
    if (!inbox)
      throw new QuorateError(
        "forbidden",
        `${caller} is not a member in this key generation. Check the list of members.`,
      );
    if (id !== ceremony.id) {
      const problem = `${caller} and ${nodes.signer.address} differ on the deployment, members, their order, threshold or name`;
      throw fail(caller, new QuorateError("conflict", `${problem}. Agree on them, and start again.`));
    }
    if (!(await isMessageFrom(ceremony, caller, signed))) {
      throw new QuorateError("forbidden", `The message was not signed by ${caller}. Check its key.`);
    }
    const { message } = signed;
    const earlier = inbox.get(message.round);
    if (earlier && !sameJson(earlier.message, message)) {
      const problem = `Member ${caller} sent two different ${message.round} messages`;
      throw fail(
        caller,
        new QuorateError("conflict", `${problem}. If it was restarted, all must start again.`),
      );
    }
    inbox.set(message.round, signed);
    if (message.round === "stop") {
      fail(
        caller,
        new QuorateError("refused", `Member ${caller} gave up, saying ${JSON.stringify(message.reason)}`),
      );
    }
    changed.notify();
    return {};
  });

  async function deliver(peer: Member, signed: Signed): Promise<void> {
    const { signal } = closed;
    while (!signal.aborted && !faults.has(peer.account)) {
      try {
        await nodes.call(
          peer,
          keygenRoute,
          { ceremony: ceremony.id, ...signed },
          { signal, timeoutMs: 10_000 },
        );
        return;
      } catch (error) {
        if (isQuorateError(error, "conflict", "forbidden", "unauthenticated", "invalid_input")) {
          const message = `Member ${peer.account} refused a message, saying ${JSON.stringify(error.message)}`;
          fail(peer.account, new QuorateError(error.code, message));
        } else await sleep(RETRY_MS, signal);
      }
    }
  }

  return {
    handler,

    send(peer, signed) {
      void inOrder(peer.account, () => deliver(peer, signed));
    },

    async collect<Name extends Round>(round: Name, signal: AbortSignal) {
      for (;;) {
        const since = changed.count;
        const missing = [...inboxes].filter(([, inbox]) => !inbox.has(round)).map(([peer]) => peer);
        if (missing.length === 0) {
          return new Map(
            [...inboxes].map(([peer, inbox]) => [peer, inbox.get(round) as Signed<MessageOf<Name>>]),
          );
        }
        // A round that a peer took part in is still judged first-hand, whatever that peer did next.
        const fault = [...faults].find(([peer]) => missing.includes(peer));
        if (fault) throw fault[1];
        if (signal.aborted) {
          const problem = `Key generation stopped while waiting for ${missing.join(", ")}`;
          throw new QuorateError(
            "timeout",
            `${problem}. Check that every member can reach the others, and start again.`,
          );
        }
        onWait?.(missing);
        await changed.wait(since, 60_000, signal);
      }
    },

    async close(signal) {
      const delivered = Promise.all(peers.map(({ account }) => inOrder(account, async () => {})));
      await Promise.race([delivered, sleep(LINGER_MS, AbortSignal.any([signal, closed.signal]))]);
      closed.abort();
      await delivered;
    },
  };
}
