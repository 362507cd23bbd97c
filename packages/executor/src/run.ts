import { createLocks } from "@quorate/host";
import type { Replica } from "@quorate/memory";
import {
  type AddressBook,
  type Assignment,
  type Candidate,
  describeOccasion,
  fitsPublication,
  joinGrants,
  type Part,
  postscriptOf,
  QuorateError,
  randomHash,
  signCandidate,
  stopIn,
  stringsIn,
  type ToolCall,
  unverifiedToolsOf,
  within,
} from "@quorate/protocol";
import { type Connection, type NodeClient, purchaseOf, runOf } from "@quorate/sdk";
import { runTool, sealSession, type ToolContext, type ToolHost, toolsFor, verdictOf } from "@quorate/tools";
import { areLive, contextOf, placeOf, prefetch, type ReadyView } from "@quorate/validation";
import type { LocalAccount } from "viem";
import type { Effects } from "./effects.ts";
import { FinalError, type Lobe, type Reply, type Turn } from "./lobes/lobe.ts";
import { promptsFor } from "./prompts.ts";
import { redact } from "./redact.ts";
import { isForReaders, readSituation, type Situation } from "./situation/read.ts";

export type Runner = {
  connection: Connection;
  account: LocalAccount;
  nodes: NodeClient;
  replica: Replica;
  effects: Effects;
  toolHost?: ToolHost | undefined;
};

/** Builds memory, runs the lobe and its tools, and signs what came of it. */
export async function runJob(
  runner: Runner,
  work: { view: ReadyView; assignment: Assignment; lobe: Lobe; signal: AbortSignal },
): Promise<Candidate> {
  const { connection, account, replica, effects } = runner;
  const { view, assignment, lobe, signal } = work;
  const { agent, definition } = view;
  const { job, request } = assignment;

  void prefetch(runner, view, assignment, { executor: account.address, signal });
  const place = await placeOf(runner, view, assignment);
  const recent = await replica.recent(place);
  const text = [request.text, request.proposal?.key].filter(Boolean).join(" ");
  const recalled = await replica.recall(place, { text, agentName: agent.label, recent });
  const memoryGrants = [...recent, ...recalled].flatMap(({ grants }) => grants);
  const items = [...recent, ...recalled].map(({ item }) => item);
  const unverifiedMemory = items.flatMap((item) => (item.unverified ? [item.text] : []));
  const readAddressBook = (): Promise<AddressBook | undefined> => view.addressBookAt(job.pin);
  let situation: Promise<Situation> | undefined;

  await using cleanUp = new AsyncDisposableStack();
  const beginEffects = (): Promise<void> =>
    effects.begin({ requestId: job.requestId, deadline: request.deadline, time: job.pin.timestamp });
  const context: ToolContext = {
    ...contextOf(runner, view, assignment, { executor: account.address, signal }),
    calls: [],
    unverifiedMemory,
    run: { cleanUp, beginEffects },
  };
  const inherited = joinGrants(request.grants, memoryGrants);
  function failRedacted(error: unknown): never {
    const { calls } = context;
    const { guidance } = definition;
    const shown = stringsIn([
      guidance,
      request.text,
      request.turn?.data,
      describeOccasion(request)?.data,
      items.map((it) => it.text),
    ]);
    throw redact(error, {
      shown: [...shown, ...stringsIn(calls.map(({ input, observation }) => [input, observation]))],
      hasGrants: inherited !== undefined || calls.some(({ grants }) => grants),
    });
  }
  const reply = await think(lobe, context, inherited, {
    agent,
    definition,
    request,
    run: request.proposal && runOf(connection, request.proposal.action),
    order: request.proposal && purchaseOf(connection, request.proposal.action),
    memory: { recent: recent.map(({ item }) => item), recalled: recalled.map(({ item }) => item) },
    ...(request.turn && { prompts: promptsFor(agent, definition, request.turn) }),
    readSituation() {
      const book = isForReaders(view, request) ? readAddressBook : undefined;
      const asker = request.payer ? undefined : request.asker;
      situation ??= readSituation(runner, { agent, asker, pin: job.pin, place, items, book });
      return situation;
    },
    readAddressBook,
    tools: toolsFor(definition, request),
    signal,
  }).catch(failRedacted);

  const calls = await sealSession(context).catch(failRedacted);
  const verdict = verdictOf(context);
  if (request.proposal && !verdict) {
    throw new QuorateError(
      "refused",
      "The lobe ended without a valid call to reply_decision. Try again, or use another lobe.",
    );
  }
  const { sessionName: _name, ...nameless } = request;
  const parts: Part[] = [
    { kind: "request", salt: randomHash(), request: definition.public ? nameless : request },
    { kind: "response", salt: randomHash(), text: reply.text.toWellFormed() + postscriptOf(calls) },
    ...calls.map((call): Part => ({ kind: "tool", salt: randomHash(), call })),
  ];
  const candidate = await signCandidate(connection.deployment, account, {
    job,
    epoch: agent.epoch,
    definition: agent.definitionHash,
    asker: request.asker,
    session: request.session,
    memory: { recent: recent.map(({ shown }) => shown), recalled: recalled.map(({ shown }) => shown) },
    ...(verdict && { verdict }),
    ...(reply.usage && { usage: reply.usage }),
    parts,
    memoryGrants,
    unverified: { memory: unverifiedMemory.length > 0, tools: unverifiedToolsOf(definition) },
  });
  if (definition.public && !fitsPublication([candidate])) {
    throw new FinalError("The record is too large for a public agent to put on chain. Ask for less at once.");
  }
  return candidate;
}

/** Runs the lobe, adding its calls to the context's. A call that fails or stops the run ends the lobe too. */
async function think(
  lobe: Lobe,
  context: ToolContext,
  inherited: readonly number[] | undefined,
  turn: Omit<Turn, "call">,
): Promise<Reply> {
  const calls = context.calls as ToolCall[];
  const ended = new AbortController();
  // Each call is checked in the light of those before it, so calls made together run in order.
  const inOrder = createLocks<"calls">();

  // An observation goes into the next prompt with everything before it, so this comes before each.
  async function requireGrants(): Promise<void> {
    if (await areLive(context.connection, joinGrants(inherited, ...calls.map(({ grants }) => grants))))
      return;
    throw new QuorateError(
      "refused",
      "A source's grant expired or was revoked during the run. Check it with `quorate source list`.",
    );
  }

  const call: Turn["call"] = (name, input) =>
    inOrder("calls", async () => {
      try {
        ended.signal.throwIfAborted();
        const made = await runTool(context, name, input);
        calls.push(made);
        await requireGrants();
        if (made.stop === undefined) return made.observation;
        throw new QuorateError("refused", made.stop);
      } catch (error) {
        ended.abort(error);
        throw error;
      }
    });

  await requireGrants();
  const [reply] = await Promise.allSettled([
    within({ signals: [turn.signal, ended.signal] }, (signal) => lobe({ ...turn, call, signal })),
  ]);
  await inOrder("calls", async () => {});

  const stop = stopIn(calls);
  if (stop !== undefined) return { text: stop };
  // A lobe that carried on past a fault reasoned from something that the record would not show.
  ended.signal.throwIfAborted();
  if (reply.status === "rejected") throw reply.reason;
  return reply.value;
}
