import { errorsAbi } from "@quorate/contracts";
import {
  type Action,
  ETH,
  hasAction,
  isQuorateError,
  type Pin,
  QuorateError,
  type Simulation,
} from "@quorate/protocol";
import { type Address, encodeErrorResult, type Hash, type Hex, zeroHash } from "viem";
import { explainLeftOverAllowance } from "../chain/allowance.ts";
import { coinOf, mirrorsCoin } from "../chain/coin.ts";
import { describeRevert } from "../chain/reverts.ts";
import { readEach, request } from "../chain/rpc.ts";
import { checkRun, runOf } from "../chain/runs.ts";
import { getToken } from "../chain/tokens.ts";
import type { Connection } from "../connection.ts";
import { allowedTokens, balancesIn, etherAddsUp, movedTokens, possibleTokens } from "./balances.ts";
import { type Effects, effectsOf, limitEffects } from "./effects.ts";
import { methods, type Sighting, type SimulationMethod, simulationMethods } from "./methods.ts";
import { cannotSimulate, type Probe } from "./probe.ts";
import { clip } from "./text.ts";

const MAX_FOUND_TOKENS = 12;
const MAX_NAMED_TOKENS = 32;
const MAX_REVERT_LENGTH = 1_400;

const NO_EFFECTS: Effects = { movements: [], approvals: [], events: [], unseen: [] };

/** What {@link simulateAction} simulates, and at which block. */
export type SimulationRequest = {
  agent: Probe["agent"];
  action: Action;
  pin: Pin;
  /** The budgeted assets. The account's balance of each is read whether or not it moves. */
  assets: readonly Address[];
};

/** Two honest nodes with the same `method` and `environment` get the same `simulation`. */
export type SimulationRun = { simulation: Simulation; method: SimulationMethod; environment: Hash };

/**
 * What an action would do if `Decisions` executed it just after the pin. It sends nothing, and throws
 * `unavailable` if the RPC does not have the pin's state. A run above its mandate is shown as it would go once its
 * funder had approved it.
 *
 * @example
 * import { parseEther } from "viem";
 *
 * const action = { target: payee, value: parseEther("0.1"), data: "0x", allowanceToken: ETH, allowance: 0n } as const;
 * const { outcome, movements } = await simulateAction(connection, {
 *   agent: await getAgent(connection, agentId),
 *   action,
 *   pin: await getPin(connection),
 *   assets: [ETH],
 * });
 */
export async function simulateAction(
  connection: Connection,
  subject: SimulationRequest,
): Promise<Simulation> {
  return (await runSimulation(connection, subject)).simulation;
}

/** {@link simulateAction}, with how it was run. It uses `preferred` if the RPC has it, else the best that it has. */
export async function runSimulation(
  connection: Connection,
  { agent, action, pin, assets }: SimulationRequest,
  preferred: SimulationMethod = "simulate",
): Promise<SimulationRun> {
  if (!hasAction(action)) {
    const simulation: Simulation = { outcome: "no-action", ...NO_EFFECTS, balances: [], tokens: [] };
    return { simulation, method: preferred, environment: zeroHash };
  }
  const decisionsCode = await getDecisionsCode(connection, pin);
  const known = distinct([ETH, ...assets, ...allowedTokens(action), action.target]);
  const funder = await findAwaitedFunder(connection, action, pin);
  const first: Probe = { connection, agent, action, pin, assets: known, decisionsCode, funder };

  for (let method of distinct([preferred, ...simulationMethods])) {
    let probe = first;
    let sighting = await methods[method](probe);
    if (!sighting) continue;

    // anvil's `eth_simulateV1` reports the ETH of an inner call even when that call reverts. A trace does not.
    if (method === "simulate" && hasInnerPayments(agent.account, sighting)) {
      const traced = await methods.trace(probe);
      if (traced) [method, sighting] = ["trace", traced];
    }

    // Which tokens move is known only after a run, so those that it finds need a second.
    const effects = effectsIn(probe, sighting);
    const found = distinct([
      ...movedTokens(agent.account, effects),
      ...possibleTokens(agent.account, effects),
    ])
      .filter((asset) => !known.includes(asset))
      .slice(0, MAX_FOUND_TOKENS);
    if (found.length > 0) {
      probe = { ...first, assets: [...known, ...found] };
      sighting = await methods[method](probe);
      if (!sighting) continue;
    }
    const simulation = await nameTokens(probe, judge(probe, sighting, [ETH, ...assets]));
    if (simulation.outcome === "reverts") {
      const leftOver = await explainLeftOverAllowance(connection, agent, action, { blockHash: pin.hash });
      if (leftOver) simulation.revert = leftOver;
    }
    return { simulation, method, environment: sighting.report.environment };
  }
  throw cannotSimulate();
}

/** The contract can be neither upgraded nor destroyed. */
const codes = new WeakMap<Connection["deployment"], Hex>();

async function getDecisionsCode(connection: Connection, pin: Pin): Promise<Hex> {
  const { Decisions } = connection.deployment.contracts;
  const code =
    codes.get(connection.deployment) ??
    (await request(connection, "eth_getCode", [Decisions, { blockHash: pin.hash }]));
  if (code !== "0x") {
    codes.set(connection.deployment, code);
    return code;
  }
  throw new QuorateError(
    "wrong_chain",
    `Decisions has no code at block ${pin.number}. Check the RPC's chain.`,
  );
}

/** The funder whose approval a run needs, if the action is a run above a live mandate. */
async function findAwaitedFunder(connection: Connection, action: Action, pin: Pin): Promise<Probe["funder"]> {
  const run = runOf(connection, action);
  if (!run?.funder) return undefined;
  const at = { blockHash: pin.hash };
  // Such as for an agent that does not exist. The simulation then reverts too, and says why.
  const checked = await checkRun(connection, run, at).catch((error) => {
    if (!isQuorateError(error, "reverted") && !isQuorateError(error, "not_found")) throw error;
  });
  if (!checked || checked.hold === "none" || checked.hold === "no-budget") return undefined;
  return { address: run.funder, code: await request(connection, "eth_getCode", [run.funder, at]) };
}

/** A run's movements say all that its `Paid` and `Transfer` events do, so it is shown without those. */
function limit({ connection, agent, action }: Probe, effects: Effects): Effects {
  const run = runOf(connection, action);
  if (!run) return limitEffects(agent.account, effects);
  const { Runs } = connection.deployment.contracts;
  const events = effects.events.filter(({ address, name }) => address !== Runs && name !== "Transfer");
  return limitEffects(agent.account, { ...effects, events }, run.lines.length);
}

function hasInnerPayments(account: Address, { trail }: Sighting): boolean {
  return trail?.payments.some(({ from }) => from !== account) ?? false;
}

function effectsIn({ connection, agent }: Probe, { report, trail }: Sighting): Effects {
  if (!report.success) return NO_EFFECTS;
  if (trail) return effectsOf(agent.account, trail);
  const receivers = `who receives ${coinOf(connection).symbol} and tokens`;
  return { ...NO_EFFECTS, unseen: [receivers, "NFT movements", "approvals granted", "events"] };
}

/** @param budgeted The assets that `Execution` always reads, and reverts if it cannot. */
function judge(probe: Probe, sighting: Sighting, budgeted: Address[]): Omit<Simulation, "tokens"> {
  const { account } = probe.agent;
  const { report, trail } = sighting;
  const effects = effectsIn(probe, sighting);
  const read = balancesIn(probe, report);
  const isUnread = (asset: Address): boolean => !read.some((balance) => balance.asset === asset);

  const moved = distinct(movedTokens(account, effects));
  const bounded = new Set([...budgeted, ...allowedTokens(probe.action), ...moved]);
  // An ERC-721 answers `balanceOf` too, with a count that is no amount of anything.
  const nfts = new Set(effects.movements.filter(({ kind }) => kind === "erc721").map(({ asset }) => asset));
  const balances = read.filter(
    ({ asset, before, after }) =>
      bounded.has(asset) || (before !== after && !nfts.has(asset) && !mirrorsCoin(asset)),
  );

  const unreadable = budgeted.find(isUnread);
  if (unreadable || !report.success) {
    const data = unreadable
      ? encodeErrorResult({ abi: errorsAbi, errorName: "BalanceUnreadable", args: [unreadable] })
      : report.revertData;
    const unchanged = balances.map((balance) => ({ ...balance, after: balance.before }));
    const revert = clip(describeRevert(data), MAX_REVERT_LENGTH);
    return { outcome: "reverts", revert, ...NO_EFFECTS, balances: unchanged };
  }

  const unseen = [...effects.unseen];
  if (trail && !etherAddsUp(account, effects.movements, read))
    unseen.push(`some of the ${coinOf(probe.connection).symbol} that moves`);
  const unread = moved.filter(isUnread).length;
  if (unread > 0) unseen.push(`the account's balance of ${unread} of the tokens that move`);
  return { outcome: "succeeds", ...limit(probe, { ...effects, unseen }), balances };
}

async function nameTokens(
  { connection, pin }: Probe,
  simulation: Omit<Simulation, "tokens">,
): Promise<Simulation> {
  const { balances, movements, approvals } = simulation;
  const assets = distinct([...balances, ...movements, ...approvals].map(({ asset }) => asset));
  const named = assets.filter((asset) => asset !== ETH).slice(0, MAX_NAMED_TOKENS);
  // Ether is the default, so it is not named.
  if (coinOf(connection).symbol !== "ETH") named.unshift(ETH);
  const tokens = await readEach(named, (asset) => getToken(connection, asset, { blockHash: pin.hash }));
  return { ...simulation, tokens };
}

function distinct<Item>(items: readonly Item[]): Item[] {
  return [...new Set(items)];
}
