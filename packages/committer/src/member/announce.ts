import {
  type Assignment,
  type Certificate,
  describeError,
  firstPage,
  isQuorateError,
  type Request,
  type Route,
} from "@quorate/protocol";
import type { Address } from "viem";
import { MAX_NEWS, memberRoutes, type News } from "../routes.ts";
import { MEMBER_CALL_MS, nextTurn, type Ports } from "./ports.ts";

/** Tells the other members, and waits for none. One that misses it gets all that it needs when asked to sign. */
export type Announce = (
  news: { request: Request } | { assignment: Assignment } | { certificate: Certificate },
) => void;

/** What comes up while a member is being called goes with the next call, and waits for no longer than this. */
const BATCH_MS = 50;

export function createAnnounce({ members, runtime }: Pick<Ports, "members" | "runtime">): Announce {
  const { clock, log, background, signal } = runtime;
  const queues = new Map<Address, News[]>();

  const call = (member: Address, route: Route, input: unknown): Promise<unknown> =>
    members.call(member, route, input, { signal, timeoutMs: MEMBER_CALL_MS });

  async function send(member: Address, news: News[]): Promise<unknown> {
    const singly = (): Promise<unknown> =>
      Promise.all(
        news.map((it) => call(member, it.job ? memberRoutes.announceJob : memberRoutes.forwardRequest, it)),
      );
    if (news.length === 1) return singly();
    // A member that runs 0.1.0 has no such route.
    return call(member, memberRoutes.announce, { news }).catch((error) =>
      isQuorateError(error, "not_found") ? singly() : Promise.reject(error),
    );
  }

  function tell(member: Address, sending: () => Promise<unknown>): void {
    background.start("notifying another member", () =>
      sending().catch((error) =>
        log.debug({ member, reason: describeError(error) }, "could not notify another member"),
      ),
    );
  }

  async function drain(member: Address, queue: News[]): Promise<void> {
    await nextTurn(clock);
    while (queue.length > 0) {
      const news = queue.splice(0, firstPage(queue.slice(0, MAX_NEWS)).length);
      const { promise, resolve } = Promise.withResolvers<void>();
      tell(member, () => send(member, news).finally(resolve));
      await promise.finally(clock.setTimer(BATCH_MS, resolve));
    }
    queues.delete(member);
  }

  return (news) => {
    for (const member of members.others()) {
      if ("certificate" in news) {
        tell(member, () => call(member, memberRoutes.announceCertificate, news));
        continue;
      }
      const queue = queues.get(member) ?? [];
      queue.push("assignment" in news ? news.assignment : news);
      if (queues.has(member)) continue;
      queues.set(member, queue);
      tell(member, () => drain(member, queue));
    }
  };
}
