// One committer: the product's member and pool, on a model clock, transport, RPC, replica and key.
import { createMember, type Member, memberRoutes, openPool, type Pool, type Ports } from "@quorate/committer";
import { createBackground, createLocks, createLogger } from "@quorate/host";
import type { Replica } from "@quorate/memory";
import { type Certificate, hashRecord, invalid, sameJson, unverifiable, valid } from "@quorate/protocol";
import { createJobCheck, type View } from "@quorate/validation";
import type { Address, Hash } from "viem";
import { type Block, digestOf, type ModelChain } from "./chain.ts";
import { createDisk, type Disk, requestsOn } from "./disk.ts";
import { corrupted } from "./liars.ts";
import { AGENT_ID, definition, EXECUTORS, unavailable, type World } from "./world.ts";

export type Process = {
  member: Member;
  pool: Pool;
  certificates: Map<Hash, { id: Hash; certificate: Certificate; at: number }>;
  /** Reads the chain's head, as the follower does at each block. */
  follow(): Promise<void>;
};

export type Node = {
  account: Address;
  disk: Disk;
  /** `undefined` while it is down. */
  running: Process | undefined;
  start(): Promise<void>;
  crash(): void;
  /** Calls it over the network. */
  call<Result>(task: (process: Process) => Promise<Result>): Promise<Result>;
};

export type Network = { chain: ModelChain; nodes: Node[]; onOffer(node: Node): void };

/** A forged candidate has this for a signature, and the model's verifier refuses it for that. */
export const FORGED = "0xbad";

const log = createLogger("silent");
const routeNames = new Map(Object.entries(memberRoutes).map(([name, { path }]) => [path, name]));

export function createNode(world: World, network: Network, account: Address): Node {
  const calls = new Set<(error: unknown) => void>();
  let life = { isOver: true };
  const node: Node = {
    account,
    disk: createDisk(),
    running: undefined,
    async start() {
      life = { isOver: false };
      node.running = await run(world, network, node, life);
    },
    crash() {
      life.isOver = true;
      node.running = undefined;
      for (const reject of calls) reject(unavailable);
      calls.clear();
    },
    async call(task) {
      await world.travel();
      const { promise, resolve, reject } = Promise.withResolvers<Awaited<ReturnType<typeof task>>>();
      if (!node.running) throw unavailable;
      calls.add(reject);
      task(node.running).then(resolve as (result: unknown) => void, reject);
      return promise.finally(() => calls.delete(reject) && world.travel());
    },
  };
  return node;
}

/** Once its life is over, a process's timers never fire and its I/O never returns, as after SIGKILL. */
async function run(world: World, network: Network, node: Node, life: { isOver: boolean }): Promise<Process> {
  const { time, dice, settings, committee, planted } = world;
  const { account: self, disk } = node;
  const clock: Ports["runtime"]["clock"] = {
    now: time.now,
    timeAfter: ({ timestamp }) => Math.max(timestamp, Math.floor(time.now() / 1_000)),
    setTimer: (ms, fire) => time.setTimer(ms, () => life.isOver || fire()),
  };
  const sleep = (ms: number): Promise<void> => new Promise((resolve) => clock.setTimer(ms, resolve));
  const wait = (fault: "slow disk" | "slow RPC"): Promise<void> =>
    life.isOver || world.strikes(fault) ? sleep(dice.between(1, 1_500)) : Promise.resolve();
  const io = (): Promise<void> => wait("slow disk");
  const rpc = (): Promise<void> =>
    world.strikes("RPC error") ? Promise.reject(unavailable) : wait("slow RPC");

  const chain = network.chain.reader(rpc);
  const store = requestsOn(disk, io);
  const pool = await openPool({ ...store, ...planted.store?.(store) }, clock);
  pool.subscribe((_, event) => {
    const { requestId = "", ending: { status = "", code = "" } = {} } = Object(event);
    world.note(event.type, `${self.slice(-2)} ${requestId} ${status} ${code}`);
  });
  const replica = replicaOn(disk, io);
  const views = createViews(world, network, node, {
    rpc,
    io,
    sleep,
    onRewind: () => member.recheck(AGENT_ID, true),
  });
  const certificates: Process["certificates"] = new Map();

  const honest: Ports = {
    runtime: { clock, log, background: createBackground(log), signal: new AbortController().signal },
    settings,
    chain,
    views,
    replica,
    pool: { ...pool, offers: { ...pool.offers, notify: () => network.onOffer(node) } },
    members: createTransport(network, self, committee, sleep),
    signer: createSigner(self),
    outbox: {
      addCertificate: (id, certificate) =>
        certificates.has(id) || certificates.set(id, { id, certificate, at: time.now() }),
      certificatesOf: () => [...certificates.values()],
    },
    quota: { admit: (_view, _taken, add) => add(), charge: io },
    followUps: { note: io },
    triggers: { limit: (_view, _id, _request, add) => add() },
    checks: {
      job: createJobCheck({ chain, replica, settings }),
      candidate: (_, { job }, { header, signature }) =>
        rpc().then(
          () => (signature !== FORGED && sameJson(header.job, job) ? valid : invalid("it is forged")),
          () => unverifiable("the RPC failed"),
        ),
      prefetch: async () => {},
    },
  };
  const ports = world.liars.has(self) ? corrupted(world, honest) : { ...honest, ...planted.ports?.(honest) };
  const member = createMember(ports, new Set(EXECUTORS));
  let reorgs: number | undefined;

  return {
    member,
    pool,
    certificates,
    async follow() {
      const view = await views.fresh(AGENT_ID);
      member.wake();
      if (view.status === "ready" && view.reorgs !== reorgs) {
        member.recheck(AGENT_ID);
        ({ reorgs } = view);
      }
      for (const [id, { certificate }] of certificates)
        if (certificate.commit.validUntil < view.landed.timestamp) certificates.delete(id);
      const made = network.chain.landed().requests.filter(({ outcome }) => outcome === "pending");
      const unseen = made.filter(({ request }) => !disk.events.has(chain.requestIdOf(request)));
      await Promise.allSettled(unseen.map(({ request }) => member.submit(request)));
    },
  };
}

function createTransport(
  { nodes }: Network,
  self: Address,
  committee: World["committee"],
  sleep: (ms: number) => Promise<void>,
): Ports["members"] {
  const down = new Set<Address>();
  return {
    self,
    committee,
    down,
    others: () => nodes.flatMap(({ account }) => (account === self ? [] : account)),
    heardFrom: (member) => down.delete(member),
    async call(account, { path }, input) {
      const name = routeNames.get(path) as keyof Member["answers"];
      const callee = nodes.find((it) => it.account === account) as Node;
      // The waits keep a process that has crashed from calling, and from hearing the answer.
      await sleep(0);
      try {
        const output = await callee.call<unknown>(({ member }) => member.answers[name](input as never));
        down.delete(account);
        return output as never;
      } catch (error) {
        down[error === unavailable ? "add" : "delete"](account);
        throw error;
      } finally {
        await sleep(0);
      }
    },
  };
}

/** A share is the digest itself. Only `aggregate` makes a signature, and no liar makes one up. */
function createSigner(member: Address): Ports["signer"] {
  const sessions = new Set<Hash>();
  return {
    digestOf,
    commit(digest) {
      sessions.add(digest);
      return { session: digest, commitment: { member, hiding: "0x", binding: "0x" } };
    },
    sign(session) {
      if (!sessions.delete(session)) throw unavailable;
      return { member, share: session };
    },
    aggregate({ digest, shares }) {
      const cheaters = shares.filter(({ share }) => share !== digest).map((it) => it.member);
      return cheaters.length > 0 ? { cheaters } : { signature: { rx: 0n, ry: 0n, z: BigInt(digest) } };
    },
    verify: (digest, { z }) => z === BigInt(digest),
  };
}

type ModelReplica = Ports["replica"] & Pick<Replica, "lastInSession" | "verdictsAfter" | "grantsInHistory">;

function replicaOn(disk: Disk, io: () => Promise<void>): ModelReplica {
  async function history() {
    await io();
    return disk.entries.flatMap(({ record: hash, blockNumber }, index) => {
      const record = disk.bodies.get(hash);
      return record
        ? { seq: index + 1, hash, blockNumber, record, executor: record.header.executor, txHash: hash }
        : [];
    });
  }
  return {
    answerTo: async (_, requestId) =>
      (await history()).find(({ record }) => record.header.job.requestId === requestId),
    lastInSession: async (_, session) =>
      (await history()).findLast(({ record }) => record.header.session === session)?.seq ?? 0,
    async verdictsAfter(_, seq) {
      const later = (await history()).filter((it) => it.seq > seq);
      const verdicts = later.flatMap(({ record: { header }, ...it }) =>
        header.verdict ? { ...it, verdict: header.verdict } : [],
      );
      return { verdicts, through: disk.entries.length };
    },
    grantsInHistory: async () => [],
    holding: (_, write) => write(),
    async stage(_, records) {
      await io();
      for (const record of records) disk.bodies.set(hashRecord(record), record as never);
    },
  };
}

/** Brings the replica to the blocks last seen, in the product's order: the history, then `onRewind`, then the bodies. */
function createViews(
  { liars }: World,
  { chain, nodes }: Network,
  { disk }: Node,
  {
    rpc,
    io,
    sleep,
    onRewind,
  }: { rpc(): Promise<void>; io(): Promise<void>; sleep(ms: number): Promise<void>; onRewind(): void },
): Ports["views"] {
  const locked = createLocks<"history">();
  let last: { latest: Block; view: Promise<View> } | undefined;

  async function look(latest: Block, landed: Block, reorgs: number): Promise<View> {
    await io();
    const isRewind = disk.entries.some((entry, index) => entry !== landed.entries[index]);
    disk.entries = landed.entries;
    if (isRewind) onRewind();
    for (const { record } of landed.entries.filter((it) => !disk.bodies.has(it.record))) {
      const supplier = nodes.find((it) => it.running && !liars.has(it.account) && it.disk.bodies.has(record));
      const body = supplier?.disk.bodies.get(record);
      if (body) disk.bodies.set(record, body);
    }
    const missing = landed.entries.findIndex(({ record }) => !disk.bodies.has(record)) + 1 || undefined;
    const { agent, history } = landed;
    return {
      status: "ready",
      latest: latest.pin,
      landed: landed.pin,
      reorgs,
      agent,
      definition,
      addressBookAt: async () => undefined,
      history,
      missing,
      isAhead: false,
    };
  }

  async function fresh(): Promise<View> {
    await rpc();
    const [latest, landed, reorgs] = [chain.head(), chain.landed(), chain.reorgs()];
    if (last?.latest !== latest)
      last = { latest, view: locked("history", () => look(latest, landed, reorgs)) };
    return last.view;
  }

  const current = (): Promise<View> => last?.view ?? fresh();
  return {
    current,
    fresh,
    async reaching(_, pin) {
      const hasLanded = ({ landed }: View): boolean => landed.number > pin.number || landed.hash === pin.hash;
      if (hasLanded(await current()) || hasLanded(await fresh())) return current();
      return sleep(1_000).then(fresh);
    },
  };
}
