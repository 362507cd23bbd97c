// Holds the final chain against what askers were told and what honest members have stored.
import { type Candidate, requestOf } from "@quorate/protocol";
import type { Asked } from "./askers.ts";
import { requestIdOf } from "./chain.ts";
import { FORGED, type Network } from "./node.ts";
import type { World } from "./world.ts";

export const FAILURES = ["lost", "doublePaid", "diverged", "misinformed", "forged"] as const;
export type Counts = Record<"requests" | "committed" | "paid" | (typeof FAILURES)[number], number>;

const repeats = (items: readonly unknown[]): number => items.length - new Set(items).size;

export function count({ liars, note }: World, { chain, nodes }: Network, asked: readonly Asked[]): Counts {
  const { entries, payments, requests } = chain.head();
  const bodies = new Map(nodes.flatMap(({ disk }) => [...disk.bodies]));
  const history = entries.flatMap(({ record }) => bodies.get(record) ?? []);
  const idOf = ({ header }: Candidate): string => header.job.requestId;
  const committed = new Set(history.map(idOf));
  const everLanded = new Set([...chain.everLanded].flatMap((record) => bodies.get(record) ?? []).map(idOf));
  const honest = nodes.filter(({ account }) => !liars.has(account));

  const lost = asked.filter(({ request, mustLand, takenBy }) => {
    const id = requestIdOf(request);
    if (committed.has(id) || takenBy.size === 0) return false;
    const isAccountedFor = [...takenBy].every(({ disk }) =>
      /refused|expired/.test(disk.endings.get(id)?.status ?? ""),
    );
    return mustLand || !isAccountedFor;
  });

  const unsettled = requests.filter(({ outcome }) => outcome === "pending");

  const diverged = honest.filter(({ disk, running }) => {
    const isLevel = entries.every(
      ({ record }, index) => disk.entries[index]?.record === record && disk.bodies.has(record),
    );
    const isMistaken = [...disk.endings].some(([id, { status }]) =>
      committed.has(id) ? status === "expired" : status === "committed",
    );
    return !isLevel || isMistaken || running?.pool.all().some(({ id }) => committed.has(id));
  });

  // Only a reorg deeper than `confirmations` may undo what an asker was told had happened.
  const misinformed = asked.filter(({ request, told }) =>
    told === "happened"
      ? !everLanded.has(requestIdOf(request))
      : told === "did-not" && committed.has(requestIdOf(request)),
  );

  const forged = history.filter((record, index) => {
    const { job, session, verdict } = record.header;
    const isOvertaken = history
      .slice(job.basis, index)
      .some(({ header }) => header.session === session || (verdict && header.verdict));
    return (
      record.signature === FORGED ||
      isOvertaken ||
      (verdict?.approved && requestOf(record)?.text === "reject")
    );
  });

  for (const { request } of lost) note("lost", request.nonce);
  for (const { request } of unsettled) note("lost", requestIdOf(request));
  for (const { account } of diverged) note("diverged", account.slice(-2));
  for (const { request } of misinformed) note("misinformed", request.nonce);

  return {
    requests: asked.length,
    committed: committed.size,
    paid: payments.length,
    lost: lost.length + unsettled.length,
    doublePaid: repeats(payments) + repeats(history.map(idOf)),
    diverged: diverged.length,
    misinformed: misinformed.length,
    forged: forged.length,
  };
}
