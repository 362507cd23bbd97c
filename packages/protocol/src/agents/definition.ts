import { type Address, type Hash, type Hex, keccak256, stringToBytes } from "viem";
import { z } from "zod";
import { canonicalJson } from "../base/encoding.ts";
import { address, count, hash, hex, parse, positive, text, uint256 } from "../base/primitives.ts";
import { Sellers } from "../decisions/purchase.ts";
import { BrowserSettings, browserConflictIn } from "../tools/browser.ts";
import { Sites } from "../tools/web.ts";
import { Triggers } from "../triggers/trigger.ts";
import { CustomTools } from "./custom-tool.ts";

/** Who may do something: a list of addresses, or anyone. */
export const Audience = z.union([z.literal("anyone"), z.array(address).max(1_000)]);
export type Audience = z.output<typeof Audience>;

export function includes(audience: Audience, account: Address): boolean {
  return audience === "anyone" || audience.includes(account);
}

export const MemorySettings = z.strictObject({
  /** Short-term memory: at most this many of the session's interactions, within `recentTokens`. */
  recent: count.max(100).default(10),
  recentTokens: count.default(2_000),
  /** Long-term memory: at most this many items, within `recallTokens`, at or above `threshold`. */
  recall: count.max(100).default(5),
  recallTokens: count.default(2_000),
  threshold: z.number().min(0).max(1).default(0.2),
  scope: z.enum(["agent", "asker", "session"]).default("agent"),
});
export type MemorySettings = z.output<typeof MemorySettings>;

/** What `builtin:rules` approves. An asset with no limit may not leave the account. */
export const Rules = z.strictObject({
  payees: Audience.default("anyone"),
  /** Further payees, by their names in the address book at the pin, so that a new address changes no definition. */
  payeeNames: z.array(text(64)).max(1_000).optional(),
  limits: z.array(z.strictObject({ asset: address, amount: uint256 })).default([]),
});
export type Rules = z.output<typeof Rules>;

/** What an argument may be: anything, the agent's account, one of its payees, one ABI-encoded value, or a list of these. */
export type ArgumentRule = "any" | "self" | "payee" | { equals: Hex } | ArgumentRule[];
const ArgumentRule: z.ZodType<ArgumentRule> = z.lazy(() =>
  z.union([
    z.enum(["any", "self", "payee"]),
    z.strictObject({ equals: hex }),
    z.array(ArgumentRule).max(256),
  ]),
);

/** A call of the policy's list, with the arguments that committers let it have unattended. */
export const ListedCall = z.strictObject({
  target: address,
  signature: text(2_000),
  args: z.array(ArgumentRule).max(256),
});
export type ListedCall = z.output<typeof ListedCall>;

/** What a stranger pays into the agent's account for one answer, in a token that has EIP-3009. */
export const Price = z.strictObject({ asset: address, amount: uint256 });
export type Price = z.output<typeof Price>;

/**
 * How an agent thinks and who may use it. The hash covers the parsed form, so a field added to this
 * version must be optional with no default, or every published hash would change.
 */
export const Definition = z
  .strictObject({
    version: z.literal(1),
    /** Keeps the body from being guessed from its hash. */
    salt: hash,
    lobe: text(300)
      .regex(/^[a-z][a-z0-9-]*:\S+$/, "expected a URI such as builtin:rules")
      .default("builtin:rules"),
    guidance: text(64_000).default(""),
    genesis: z.array(text(64_000)).max(1_000).default([]),
    memory: MemorySettings.prefault({}),
    /** The first interaction that memory reaches. Raise it to go on after older bodies were lost. */
    memoryFrom: positive.default(1),
    tools: z.array(text(64)).max(64).default(["chain_query", "decision"]),
    customTools: CustomTools.optional(),
    /** The hosts that the `web` tool may read. */
    web: Sites.optional(),
    browser: BrowserSettings.optional(),
    /** The hosts that the `buy` tool may pay over x402. */
    purchases: Sellers.optional(),
    rules: Rules.optional(),
    /** A call of a function that is here waits for the approver, unless it fits one of that function's entries. */
    calls: z.array(ListedCall).max(1_000).optional(),
    /** The other agents that the `ask` tool may reach, by ID. */
    peers: z.array(positive).max(100).optional(),
    /** What makes requests for the owner with nobody present. */
    triggers: Triggers.optional(),
    /** Go templates for a team's turns, by key, in place of the defaults. */
    templates: z.record(text(64), text(64_000)).optional(),
    /** Puts the definition and every record on chain, for anyone to read. */
    public: z.literal(true).optional(),
    /** Shows its A2A card to anyone, as a price also does. */
    a2a: z.literal(true).optional(),
    price: Price.optional(),
    /** How long after its pin a decision may still be executed. */
    decisionSeconds: positive.max(365 * 86_400).default(7 * 86_400),
    /** The most tolerance that the lobe may give a proposal, in hundredths of a percent. Without it, none. */
    maxToleranceBps: positive.max(10_000).optional(),
    executors: z
      .array(address)
      .min(1)
      .max(21)
      .refine((list) => new Set(list).size === list.length, "an executor is listed twice"),
    askers: Audience,
    proposers: Audience,
    readers: Audience,
    /** Who may send a team's turns. They are believed on who said what, and so on who proposes. */
    orchestrators: z.array(address).max(100).optional(),
  })
  .superRefine((definition, context) => {
    const conflict = browserConflictIn(definition);
    if (conflict) context.addIssue({ code: "custom", ...conflict });
    const { price, memory, readers } = definition;
    // Payers' words must reach neither each other nor a request that can propose.
    if (price && (memory.scope !== "asker" || readers === "anyone" || definition.public)) {
      const message = 'it needs "memory: { scope: asker }", and an agent that not everyone may read';
      context.addIssue({ code: "custom", path: ["price"], message });
    }
  });
export type Definition = z.output<typeof Definition>;

/** The hash that the registry holds, of the parsed form. It has no tag, so that the contract can check a published body. */
export function hashDefinition(definition: Definition): Hash {
  return keccak256(stringToBytes(canonicalJson(parse(Definition, definition, "definition"))));
}
