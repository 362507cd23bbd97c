import {
  type AddressBook,
  type Agent,
  type Check,
  canonicalJson,
  type Definition,
  type Header,
  invalid,
  type Job,
  type Json,
  type Landed,
  type Observation,
  type Pin,
  type Proposal,
  type Request,
  sameJson,
  type ToolCall,
  toJson,
  type Verdict,
  valid,
} from "@quorate/protocol";
import type { Connection, NodeClient } from "@quorate/sdk";
import { clip, quote } from "@quorate/sdk/internal";
import type { Address, Hash, Hex } from "viem";
import type { ZodType } from "zod";
import type { BrowserHost } from "./browser/contract.ts";
import type { ToolServers } from "./mcp/servers.ts";
import type { WebAccess } from "./web.ts";

/** All that a tool may depend on. An executor and a committer build the same one for a job. */
export type ToolContext = {
  connection: Connection;
  agent: Agent;
  definition: Definition;
  request: Request;
  job: Job;
  pin: Pin;
  /** Whose run this is. */
  executor: Address;
  /** Aborts when nobody waits for the result any more. */
  signal?: AbortSignal | undefined;
  /** The calls made earlier in this run. */
  calls: readonly ToolCall[];
  /** The text of each item in the run's memory that is marked unverified. */
  unverifiedMemory?: readonly string[];
  /** Whether executors have already failed to agree on a proposal for this request. */
  split: boolean;
  /** Who asked in an interaction that the job's memory can reach. */
  askerOf(seq: number): Promise<Address | undefined>;
  /** The agent's address book at the pin, if it has one. It throws if no member can supply it. */
  readAddressBook?(): Promise<AddressBook | undefined>;
  /** Only a node has it, since it needs a copy of the history. */
  history?: History;
  /** Calls other nodes as this one. */
  nodes: NodeClient;
  host: ToolHost;
  /** Only an executor has it. */
  run?: ToolRun;
};

/** The agent's own record of what it decided, as it stood at the pin. Only a revoked grant hides anything in it. */
export type History = {
  /** The decided proposals whose headers hold any of these hex strings, oldest first. */
  proposals(mentioning: readonly Hex[]): Promise<PastProposal[]>;
  /** Every decided proposal after an interaction, oldest first. */
  proposalsAfter(seq: number): AsyncIterable<PastProposal>;
  /** What the agent's answers of the last hour proposed to it, and has no verdict yet. */
  undecided(): Promise<Proposal[]>;
  /** One object for all of a node's jobs to which the agent's past reads alike, by which to cache what follows from it. */
  identity(): Promise<object>;
  /** The interaction that answered a request. */
  answerTo(requestId: Hash): Promise<Landed | undefined>;
  /** The tool calls of an interaction. */
  callsOf(seq: number): Promise<ToolCall[]>;
};

/** `request` is missing once a grant that it rests on has been revoked. */
export type PastProposal = { seq: number; header: Header; verdict: Verdict; request?: Request | undefined };

/** For a tool that outlives one call. */
export type ToolRun = {
  /** Is disposed when the run ends, however it ends. */
  cleanUp: AsyncDisposableStack;
  /** Must resolve before anything that may have effects. From then on the request is never run again. */
  beginEffects(): Promise<void>;
};

/** What the node's operator has set up for tools. A definition can name these things, and never supply them. */
export type ToolHost = {
  /** The URL of the source server with this key. */
  sourceUrl?(server: Address): string | undefined;
  /** The MCP servers that run custom tools. */
  toolServers?: ToolServers | undefined;
  /** Loads what the `web` tool needs. */
  web?(): Promise<WebAccess>;
  browser?: BrowserHost | undefined;
};

/** What a tool adds to the record of a call. Only a `signed` one may set `grants` or `stop`, which its `verify` must check. */
export type Outcome = Pick<ToolCall, "observation" | "evidence" | "grants" | "stop" | "directive">;

/** `run` and `verify` get input that has passed `input`. Both throw on errors that the lobe did not cause. */
export type Tool<Input = unknown> = {
  name: string;
  /** Written for a model. */
  description: string;
  input: ZodType<Input>;
  output: ZodType;
  /** The codes of its failed observations. */
  errors: string[];
  /**
   * `verdict`: the call decides the request's proposal. `directive`: it acts once its interaction has landed.
   * `session`: it acts at once, on web pages, and may also give a directive.
   */
  sideEffects: "none" | "verdict" | "directive" | "session";
  /**
   * `rerun`: a committer runs it again at the pin. `rule`: it follows from the earlier calls. `signed`: its
   * server vouches for it. `attested`: a TEE vouches for the whole session.
   * `unverified`: nobody can check it, so an approval in the same run, and a payment drafted from it later, waits for the approver.
   */
  verification: "rerun" | "rule" | "signed" | "attested" | "unverified";
  run(context: ToolContext, input: Input): Promise<Outcome>;
  verify(context: ToolContext, input: Input, claimed: Outcome): Promise<Check>;
};

export function success(output: unknown): Observation {
  return { ok: true, output: toJson(output) };
}

export function failure(error: string, message: string): Observation {
  return { ok: false, error, message };
}

/** Valid if a claimed observation is the true one. Otherwise the reason is `accusation` and what differs. */
export function compare(claimed: Observation, actual: Observation, accusation: string): Check {
  return sameJson(claimed, actual) ? valid : invalid(`${accusation}: ${describeDifference(claimed, actual)}`);
}

/** The first place where two observations differ, as a clause. */
export function describeDifference(claimed: Observation, actual: Observation): string {
  if (claimed.ok && actual.ok) return firstDifference(claimed.output, actual.output, []);
  const describe = (observation: Observation): string =>
    observation.ok ? "a result" : `the error ${show(`${observation.error}: ${observation.message}`)}`;
  return `it records ${describe(claimed)}, and this node gets ${describe(actual)}`;
}

function firstDifference(claimed: Json | undefined, actual: Json | undefined, path: string[]): string {
  if (claimed && actual && typeof claimed === "object" && typeof actual === "object") {
    const [theirs, ours] = [new Map(Object.entries(claimed)), new Map(Object.entries(actual))];
    // Only this node's own keys go into the reason.
    const key = ours.keys().find((each) => !sameJson(theirs.get(each), ours.get(each)));
    if (key !== undefined) return firstDifference(theirs.get(key), ours.get(key), [...path, key]);
  }
  return `it gives ${path.join(".") || "the result"} as ${show(claimed)}, and this node gets ${show(actual)}`;
}

function show(value: Json | undefined): string {
  if (value === undefined) return "nothing";
  return quote(clip(typeof value === "string" ? value : canonicalJson(value), 120));
}
