import type { MemoryItem } from "@quorate/memory";
import type { AddressBook, Agent, Definition, Observation, Request, Usage } from "@quorate/protocol";
import type { PurchaseOrder, Run } from "@quorate/sdk";
import type { Tool } from "@quorate/tools";
import type { Situation } from "../situation/read.ts";

/** All that a lobe is given for one request. */
export type Turn = {
  agent: Agent;
  definition: Definition;
  request: Request;
  /** The run that the proposal's action is, if it is one. */
  run?: Run | undefined;
  /** The purchase that it is, if it is one. */
  order?: PurchaseOrder | undefined;
  /** `recent` is oldest first, and `recalled` most relevant first. */
  memory: { recent: readonly MemoryItem[]; recalled: readonly MemoryItem[] };
  /** In a team's turn, the agent's rendered templates. They stand in for its introduction and the request's text. */
  prompts?: { system: string; turn: string };
  /** Reads where the agent stands at the pin. It costs calls to the RPC, so it is made only on demand, and once. */
  readSituation?(): Promise<Situation>;
  /** The whole address book at the pin. Whoever asked may not be its reader, so a prompt takes names from the situation. */
  readAddressBook?(): Promise<AddressBook | undefined>;
  tools: readonly Tool[];
  /** Runs a tool and records the call. A verdict exists only as a call to `reply_decision`. */
  call(name: string, input: unknown): Promise<Observation>;
  /** The operator's caps. A lobe calls `reserve` before each call to a model, which may throw, and `report` after it. */
  tokens?: {
    reserve(inputTokens: number, replyTokens: number): Promise<void>;
    report(tokens: number): Promise<void>;
  };
  signal: AbortSignal;
};

export type Reply = { text: string; usage?: Usage };

/** Answers one request. One that throws casts no vote, and the request is tried again. */
export type Lobe = (turn: Turn) => Promise<Reply>;

/** What an operator's node can run for a definition's `lobe` URI. */
export type Lobes = (uri: string) => Lobe | undefined;

/** A failure that is not retryable. When too many executors meet one, the request is refused. */
export class FinalError extends Error {
  override readonly name = "FinalError";
}
