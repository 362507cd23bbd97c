// The chain, ten processes, and the links through which they reach it and each other.
import { join } from "node:path";
import type { KeyShare } from "@quorate/committer";
import { setBalance } from "@quorate/deploy";
import { startTestChain, type TestChain } from "@quorate/deploy/testing";
import { generateCommitteeKey } from "@quorate/devnet";
import { createLogger, listen } from "@quorate/host";
import { parseAccessToken, Settings } from "@quorate/protocol";
import { findCommitteeId, registerCommitteeTransaction } from "@quorate/sdk/internal";
import { type Address, type Hash, parseEther } from "viem";
import { generatePrivateKey, type PrivateKeyAccount, privateKeyToAccount } from "viem/accounts";
import { createDice } from "./dice.ts";
import { lyingCommitter, lyingExecutor, type Send } from "./liars.ts";
import { type Carry, openLink } from "./link.ts";
import { createMiner, type Miner } from "./miner.ts";
import type { ProcessSpec } from "./node.ts";
import { CAST, CONFIRMATIONS, type Plan, THRESHOLD } from "./plan.ts";
import { type NodeProcess, superviseNode } from "./process.ts";
import { createTally, type Tally } from "./tally.ts";
import { createWeather, type Weather } from "./weather.ts";

export type Seat = {
  name: string;
  role: ProcessSpec["role"];
  key: Hash;
  account: PrivateKeyAccount;
  isLiar: boolean;
  store: string;
  logFile: string;
  /** Where a committer listens. Callers know only the link in front of it. */
  url(): string | undefined;
  process?: NodeProcess;
};

export type Cluster = {
  chain: TestChain;
  committeeId: number;
  seats: Seat[];
  miner: Miner;
  weather: Weather;
  tally: Tally;
  forgeries: ReadonlySet<Hash>;
  /** Until this is called, the liars' messages pass as they are. */
  startLying(): void;
};

/** Short waits, so that a fault costs seconds. A job still has time to finish on a slow machine. */
const SETTINGS = Settings.parse({
  confirmations: CONFIRMATIONS,
  handoverMs: 1_000,
  graceMs: 50,
  retryMs: 250,
  relayMs: 10_000,
  jobTimeoutMs: 30_000,
});

function seatsOf({ liars }: Plan, folder: string): Seat[] {
  return Object.values(CAST)
    .flat()
    .map((name) => {
      const key = generatePrivateKey();
      return {
        name,
        role: name.slice(0, name.indexOf("-")) as Seat["role"],
        key,
        account: privateKeyToAccount(key),
        isLiar: name === liars.committer || name === liars.executor,
        store: join(folder, `${name}.sqlite`),
        logFile: join(folder, `${name}.log`),
        url: () => undefined,
      };
    });
}

/** Starts everything, with its files in `folder`. `cleanUp` stops it. */
export async function startCluster(
  plan: Plan,
  folder: string,
  cleanUp: AsyncDisposableStack,
): Promise<Cluster> {
  const chain = cleanUp.adopt(await startTestChain(), (it) => it.stop());
  const { client, deployment } = chain.connection;
  const seats = seatsOf(plan, folder);
  const tally = createTally();
  const dice = createDice(`messages ${plan.seed}`);
  const weather = createWeather(dice, tally);
  const miner = createMiner(client, tally);
  const forgeries = new Set<Hash>();
  const committer = lyingCommitter({ dice, tally });
  const linkTo = async (carry: Carry): Promise<string> =>
    cleanUp.adopt(await openLink(carry), (it) => it.close()).url;
  let isLying = false;

  const liarOf = ({ role, account }: Seat): typeof committer.calling =>
    role === "executor" ? lyingExecutor({ deployment, account, forgeries, dice, tally }) : committer.calling;
  const byAddress = new Map<Address | undefined, Seat>(seats.map((seat) => [seat.account.address, seat]));

  const toMember =
    (member: Seat): Carry =>
    (message, forward) => {
      const caller = byAddress.get(parseAccessToken(message.authorization ?? "")?.caller);
      const deliver: Send = (it) => forward(member.url() ?? "down", it);
      const answer: Send = isLying && member.isLiar ? (it) => committer.called(it, deliver) : deliver;
      return weather.between([caller?.name, member.name], () =>
        isLying && caller?.isLiar ? liarOf(caller)(message, answer) : answer(message),
      );
    };

  const rpcUrl = await linkTo((message, forward) => {
    const call = JSON.parse(message.body);
    return weather.toChain(message.path.slice(1), call, () =>
      forward(chain.rpcUrl, { ...message, path: "/" }).finally(
        () => call.method === "eth_sendRawTransaction" && miner.notify(),
      ),
    );
  });

  const members = seats.filter(({ role }) => role === "committer");
  const endpoints = await Promise.all(members.map((member) => linkTo(toMember(member))));
  const { committeeId, shares } = await formCommittee(chain, members, endpoints);

  for (const seat of seats) {
    const { name, role, key, account, store, logFile } = seat;
    await setBalance(client, account.address, parseEther("1000"));
    const endpoint = endpoints[members.indexOf(seat)] ?? "";
    const own = { role, share: shares.get(seat), endpoint, isReckless: seat.isLiar };
    const process = superviseNode({
      spec: { ...own, key, store, rpcUrl: `${rpcUrl}/${name}`, deployment, committeeId, settings: SETTINGS },
      specFile: join(folder, `${name}.json`),
      logFile,
      onCrash: () => tally.add("crash"),
    });
    cleanUp.defer(process.stop);
    Object.assign(seat, { process, url: process.url });
  }
  await miner.mine(CONFIRMATIONS);
  await Promise.all(seats.map(({ process }) => process?.start()));

  const stopping = new AbortController();
  const mining = miner.run(stopping.signal);
  cleanUp.defer(() => {
    stopping.abort();
    return mining;
  });
  const startLying = (): void => {
    isLying = true;
  };
  return { chain, committeeId, seats, miner, weather, tally, forgeries, startLying };
}

/** Generates the key in this process, which costs far less than five more. */
async function formCommittee(
  chain: TestChain,
  members: Seat[],
  endpoints: string[],
): Promise<{ committeeId: number; shares: Map<Seat, KeyShare> }> {
  await using cleanUp = new AsyncDisposableStack();
  const { connection } = chain;
  const shares = new Map<Seat, KeyShare>();
  const participants = [];
  for (const [index, seat] of members.entries()) {
    const server = cleanUp.adopt(await listen({ port: 0 }), (it) => it.close());
    seat.url = () => server.url;
    participants.push({
      account: seat.account,
      server: { ...server, url: endpoints[index] as string },
      keep: (share: KeyShare) => void shares.set(seat, share),
    });
  }
  const log = createLogger("silent");
  const registration = await generateCommitteeKey(connection, { participants, threshold: THRESHOLD, log });
  await chain.send(await chain.newAccount(), registerCommitteeTransaction(connection, registration));
  return { committeeId: (await findCommitteeId(connection, registration)) as number, shares };
}
