import { QuorateError, schema } from "@quorate/protocol";
import { stringToBytes } from "viem";
import { normalize } from "viem/ens";
import { z } from "zod";

/** ENS's contracts on the chain. */
export const Ens = z.object({
  registry: schema.address,
  universalResolver: schema.address,
  nameWrapper: schema.address.optional(),
});
export type Ens = z.output<typeof Ens>;

/** Everything that decides what is created. */
export const Plan = z.object({
  chainId: schema.positive,
  deployer: schema.address,
  parentName: z.string(),
  /** Who may mint. With none, anyone may. */
  registrars: z.array(schema.address),
  /** `local` is created with the rest, and `elsewhere` is on another chain. */
  ens: z.union([z.enum(["local", "elsewhere"]), Ens]),
  /** The standard ERC-6551 registry, if the chain had it. */
  accountRegistry: schema.address.optional(),
});
export type Plan = z.output<typeof Plan>;

/** What a later run needs to find a deployment on chain. How far it got is read from there. */
export const Progress = z.object({
  version: z.literal(1),
  plan: Plan,
  /** The hash of the core's code, so that two releases are never mixed. */
  build: schema.hash,
  /** Random, and held by the factory. */
  salt: schema.hash,
  /** A block from before the first transaction. */
  afterBlock: schema.count,
  /** Each nonce with which the factory may have been sent. */
  nonces: z.array(schema.count),
  factory: schema.address.optional(),
  /** The hash of the periphery's code, once that is begun. */
  peripheryBuild: schema.hash.optional(),
});
export type Progress = z.output<typeof Progress>;

/** The longest label that DNS wire format carries for ENS. */
const MAX_LABEL_BYTES = 255;

export function requireParentName(name: string): void {
  const labels = name.split(".");
  const fits = labels.length > 1 && labels.every((label) => stringToBytes(label).length <= MAX_LABEL_BYTES);
  if (fits && isNormal(name)) return;
  throw new QuorateError(
    "invalid_input",
    `${JSON.stringify(name)} is not a normalised ENS name. Give one such as "agents.example.eth".`,
  );
}

function isNormal(name: string): boolean {
  try {
    return normalize(name) === name;
  } catch {
    return false;
  }
}

const words = {
  chainId: "chain",
  deployer: "deployer",
  parentName: "parent name",
  registrars: "registrars",
  ens: "ENS",
} as const;

/** The contracts are immutable, so a deployment can only be resumed as it was begun. */
export function requireSamePlan(begun: Plan, wanted: Plan): void {
  for (const key of Object.keys(words) as (keyof typeof words)[]) {
    const [was, is] = [begun, wanted].map((plan) => JSON.stringify(plan[key]));
    if (was === is) continue;
    throw new QuorateError(
      "conflict",
      `This deployment was begun with the ${words[key]} ${was}, not ${is}. Use that again, or start a new deployment with another --record.`,
    );
  }
}
