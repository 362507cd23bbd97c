import {
  Deployment,
  describeError,
  isQuorateError,
  parse,
  QuorateError,
  randomHash,
} from "@quorate/protocol";
import { type Address, type PublicClient, type TransactionReceipt, zeroAddress } from "viem";
import { checkContracts, checkNames } from "./check.ts";
import { type Cost, ENS_CHANGE_SLOTS, price, requireFunds, slotsToCreate } from "./cost.ts";
import type { EnsChange } from "./ens/change.ts";
import { changesFor } from "./ens/parent.ts";
import { countCreated, createFactory, creationOf, factoryCode, findFactory } from "./factory.ts";
import { withMonotonicReads } from "./monotonic.ts";
import { type Ens, Plan, type Progress, requireParentName, requireSamePlan } from "./plan.ts";
import { createSender, type Sender, type Wallet } from "./sender.ts";
import { hashBuild, hashPeripheryBuild, isPeriphery, type Layout, layOut } from "./steps.ts";

/** Where ERC-6551 puts its registry on every chain. Wallets look for accounts there. */
const CANONICAL_ERC6551_REGISTRY: Address = "0x000000006551c19487814612e58FE06813775758";

export type DeployEvent =
  /** Comes before anything is sent. `ensManager` is set if someone else must point the parent name here. */
  | { type: "planned"; plan: Plan; cost: Cost; ensManager: Address | undefined }
  | { type: "waiting"; nonce: number }
  | { type: "sent"; description: string; receipt: TransactionReceipt }
  /** Wallets see no names until their manager has sent these. */
  | { type: "unsigned"; changes: EnsChange[] };

export type DeployOptions = {
  client: PublicClient;
  wallet: Wallet;
  /** The ENS name that agents' names go under. */
  parentName: string;
  /** Who may mint. It can never be changed. */
  registrars: "anyone" | readonly Address[];
  /** ENS's contracts on this chain, or `local` to create them. By default it is on another chain. */
  ens?: Plan["ens"];
  /** Whether the parent name may lose a resolver that it has, and so its records. */
  replaceResolver?: boolean;
  /** Leaves the parent name as it is, and unchecked. A later run can point it. */
  skipNames?: boolean;
  /** What messages call the coin that pays for gas. */
  coin?: string;
  /** What an earlier run last gave to `save`. */
  resume?: Progress | undefined;
  /** Must have stored it durably when it returns. */
  save?(progress: Progress): void | Promise<void>;
  /** Called once if there is something to send. It throws to send nothing. */
  confirm?(): void | Promise<void>;
  onEvent?(event: DeployEvent): void;
};

type Run = DeployOptions & { plan: Plan };

/**
 * Deploys the contracts, points the parent name at them, checks the result and gives its record. It sends only
 * what the chain lacks, so with `save` and `resume` it can be stopped anywhere and run again, and it adds the
 * periphery to a deployment that has only the core.
 */
export function deploy(options: DeployOptions): Promise<Deployment> {
  return carryOut({ ...options, client: withMonotonicReads(options.client) }).catch(explain);
}

/** Goes as far as the `planned` event, and sends nothing. */
export async function previewDeployment(given: DeployOptions): Promise<void> {
  const options = { ...given, client: withMonotonicReads(given.client) };
  const progress = await begin(options);
  await preview({ ...options, plan: progress.plan }, progress, await findFactory(options.client, progress));
}

function explain(error: unknown): never {
  if (isQuorateError(error)) throw error;
  throw new QuorateError(
    "unavailable",
    `The deployment stopped (${describeError(error)}). Check the RPC, and deploy again to resume.`,
  );
}

async function carryOut(options: DeployOptions): Promise<Deployment> {
  const { client, wallet, save = () => {}, onEvent, coin = "ETH" } = options;
  let progress = await begin(options);
  const { plan } = progress;
  const sender = createSender({
    client,
    wallet,
    coin,
    onWait: (nonce) => onEvent?.({ type: "waiting", nonce }),
    onSent: ({ description }, receipt) => onEvent?.({ type: "sent", description, receipt }),
  });
  const run = { ...options, plan };

  await sender.settle();
  const found = await findFactory(client, progress);
  const cost = await preview(run, progress, found);
  requireFunds(plan, cost, coin);
  if (cost.transactions.length > 0) await options.confirm?.();

  const note = (next: Progress): void | Promise<void> => {
    progress = next;
    return save(next);
  };
  const factory = found ?? (await createFactory({ client, sender }, progress, note));
  if (!progress.factory) await note({ ...progress, factory });
  const layout = layOut(plan, factory);
  for (const step of layout.steps) {
    if (isPeriphery(step.name) && !progress.peripheryBuild) {
      await note({ ...progress, peripheryBuild: hashPeripheryBuild() });
    }
    await sender.run(creationOf(client, factory, step));
  }

  const start = await client.getBlock({ blockNumber: BigInt(progress.afterBlock + 1) });
  const deployment = Deployment.parse({
    version: 1,
    chainId: plan.chainId,
    startBlock: Number(start.number),
    startBlockHash: start.hash,
    parentName: plan.parentName,
    contracts: layout.contracts,
  });
  // A name is pointed only at contracts that have passed.
  await checkContracts(client, plan, deployment);
  if (await pointParent(run, sender, layout)) await checkNames(client, deployment);
  return deployment;
}

async function begin(options: DeployOptions): Promise<Progress> {
  const { client, wallet, parentName, registrars, ens = "elsewhere", resume } = options;
  requireParentName(parentName);
  if (registrars.length === 0) {
    throw new QuorateError("invalid_input", 'The list of registrars is empty. Name one, or give "anyone".');
  }
  const [chainId, afterBlock, canonicalCode] = await Promise.all([
    client.getChainId(),
    client.getBlockNumber({ cacheTime: 0 }),
    client.getCode({ address: CANONICAL_ERC6551_REGISTRY }),
  ]);
  const wanted = {
    chainId,
    deployer: wallet.account.address,
    parentName,
    registrars: registrars === "anyone" ? [] : registrars,
    ens,
    accountRegistry: canonicalCode && CANONICAL_ERC6551_REGISTRY,
  };
  const plan = parse(Plan, wanted, "deployment");
  const fresh = { build: hashBuild(), salt: randomHash(), afterBlock: Number(afterBlock), nonces: [] };
  if (!resume) return { version: 1, plan, ...fresh };
  requireSamePlan(resume.plan, plan);
  // A chain that was reset may be shorter than it was.
  return resume.factory ? resume : { ...resume, afterBlock: Math.min(resume.afterBlock, fresh.afterBlock) };
}

/** Shows what is left to do, and throws before any gas is spent if a later step would fail. */
async function preview(run: Run, progress: Progress, factory: Address | undefined): Promise<Cost> {
  const { client, plan, onEvent } = run;
  // Any address stands in for a factory that is yet to be made.
  const { steps, ens, contracts } = layOut(plan, factory ?? zeroAddress);
  const created = factory ? Math.max(await countCreated(client, factory), 0) : 0;
  const creations = [
    ...(factory ? [] : [{ name: "DeploymentFactory", code: factoryCode(progress) }]),
    ...steps.slice(created),
  ].map(({ name, code }) => ({
    description: `create ${name}`,
    code,
    slots: slotsToCreate(name, plan),
  }));
  const lacksCore = steps.slice(created).some(({ name }) => !isPeriphery(name));
  const { build, peripheryBuild = hashPeripheryBuild() } = progress;
  if (creations.length > 0 && (build !== hashBuild() || peripheryBuild !== hashPeripheryBuild())) {
    throw new QuorateError(
      "conflict",
      "This deployment was begun with another build of the contracts. Check out the release that began it, or start a new deployment with another --record.",
    );
  }

  const changes: Pick<EnsChange, "description" | "from" | "slots">[] =
    plan.ens === "local" && lacksCore && !run.skipNames
      ? plan.parentName
          .split(".")
          .map((it) => ({ description: `create the label ${it}`, from: plan.deployer }))
      : await parentChanges(run, ens, contracts.AgentResolver);
  const ensManager = changes.find(({ from }) => from !== plan.deployer)?.from;
  const own = ensManager
    ? []
    : changes.map(({ description, slots = ENS_CHANGE_SLOTS }) => ({ description, slots }));
  const cost = await price(client, plan, [...creations, ...own]);
  onEvent?.({ type: "planned", plan, cost, ensManager });
  return cost;
}

async function parentChanges(run: Run, ens: Ens | undefined, resolver: Address): Promise<EnsChange[]> {
  const { client, plan, replaceResolver = false } = run;
  return ens && !run.skipNames ? changesFor(client, { ...plan, ens, replaceResolver }, resolver) : [];
}

/** Whether ENS now sends the parent's names to the resolver. */
async function pointParent(run: Run, sender: Sender, { ens, contracts }: Layout): Promise<boolean> {
  const changes = await parentChanges(run, ens, contracts.AgentResolver);
  if (changes.some(({ from }) => from !== run.plan.deployer)) {
    run.onEvent?.({ type: "unsigned", changes });
    return false;
  }
  for (const change of changes) {
    await sender.run({
      ...change,
      async look() {
        if (change.isDone) return (await change.isDone()) ? "done" : "due";
        const left = await parentChanges(run, ens, contracts.AgentResolver);
        const place = left.findIndex(({ data }) => data === change.data);
        return place === -1 ? "done" : place === 0 ? "due" : "behind";
      },
    });
  }
  return ens !== undefined && !run.skipNames;
}
