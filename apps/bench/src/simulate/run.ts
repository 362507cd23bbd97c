import { createHash } from "node:crypto";
import { type Asked, ask } from "./askers.ts";
import { createChain } from "./chain.ts";
import { type Counts, count } from "./count.ts";
import { createExecutors } from "./executors.ts";
import { createNode, type Network } from "./node.ts";
import { BLOCK_MS, createWorld, type Planted, STORM_MS, type World } from "./world.ts";

export type Run = Counts & {
  /** The hash of everything that happened, and when. */
  trace: string;
  /** How often each kind of thing happened. */
  happened: Map<string, number>;
};

export type Options = { planted?: Planted; onLine?(line: string): void };

/** A run that is still busy then has stalled. */
const LONGEST_MS = 600_000;

/** The same seed gives the same run. */
export async function simulate(seed: number, options: Options = {}): Promise<Run> {
  const [lines, happened] = [[] as string[], new Map<string, number>()];
  const world = createWorld(seed, options.planted ?? {}, (time, what, detail = "") => {
    happened.set(what, (happened.get(what) ?? 0) + 1);
    lines.push(`${time} ${what} ${detail}`);
  });
  const { time, committee, liars, settings } = world;
  const network: Network = { chain: createChain(world), nodes: [], onOffer: createExecutors(world) };
  const { chain, nodes } = network;
  nodes.push(...committee.members.map(({ account }) => createNode(world, network, account)));
  await Promise.all(nodes.map((node) => node.start()));

  world.note(
    "liars",
    [...liars].map((it) => it.slice(-2)),
  );
  const asked: Asked[] = [];
  let isAsking = true;
  let busyAt = STORM_MS;
  const asking = ask(world, network, asked).finally(() => {
    isAsking = false;
  });
  const relay = createRelayer(world, network);

  function onBlock(): void {
    time.setTimer(BLOCK_MS, onBlock);
    strike(world, network);
    chain.mine();
    for (const node of nodes) {
      // A follower that fails looks again at the next block.
      time.setTimer(world.dice.between(1, BLOCK_MS / 2), () => node.running?.follow().catch(() => {}));
      network.onOffer(node);
    }
    time.setTimer(BLOCK_MS - 1, relay);
    // A certificate that somebody holds back can land until it lapses.
    const isBusy = nodes.some(({ account, running }) => {
      if (
        !running ||
        running.certificates
          .values()
          .some(({ certificate }) => certificate.parent.head === chain.head().history.head)
      )
        return true;
      return !liars.has(account) && running.pool.agentIds().length > 0;
    });
    if (isAsking || isBusy || chain.head().transactions.length > 0) busyAt = Math.max(busyAt, time.now());
  }
  time.setTimer(BLOCK_MS, onBlock);
  const quietMs = (settings.confirmations + 1) * BLOCK_MS;
  await time.runUntil(() => time.now() > Math.min(busyAt + quietMs, LONGEST_MS));
  if (!isAsking) await asking;

  const counts = count(world, network, asked);
  if (options.onLine) lines.forEach(options.onLine);
  return { ...counts, happened, trace: createHash("sha256").update(lines.join("\n")).digest("hex") };
}

/** The faults that come with a block. */
function strike({ time, dice, settings, strikes, note }: World, { chain, nodes }: Network): void {
  if (strikes("reorg")) {
    const depth = dice.between(1, settings.confirmations + 2);
    if (depth >= settings.confirmations) note("deep reorg", depth);
    chain.reorg(depth);
  }
  if (strikes("new epoch")) chain.send({ agent: { epoch: 1 + time.now() } });
  if (strikes("pause")) {
    chain.send({ agent: { paused: true } });
    time.setTimer(dice.between(1, 8_000), () => chain.send({ agent: { paused: false } }));
  }
  if (!strikes("crash")) return;
  time.setTimer(dice.between(0, BLOCK_MS), () => {
    const node = dice.pick(nodes);
    if (!node.running) return;
    note("crashed", node.account.slice(-2));
    node.crash();
    time.setTimer(dice.between(100, 6_000), node.start);
  });
}

/** Sends every certificate that a member holds. A liar's is kept back until it is about to lapse. */
function createRelayer({ time, strikes, liars, settings }: World, { chain, nodes }: Network): () => void {
  return () => {
    if (strikes("no relayer")) return;
    const due = nodes.flatMap(({ account, running }) =>
      [...(running?.certificates.values() ?? [])].filter(({ certificate: { parent, commit } }) => {
        const secondsLeft = commit.validUntil - time.now() / 1_000;
        return (
          parent.head === chain.head().history.head &&
          (!liars.has(account) || secondsLeft < settings.certificateSeconds / 4)
        );
      }),
    );
    for (const { certificate } of new Map(due.map((it) => [it.id, it])).values()) chain.send({ certificate });
  };
}
