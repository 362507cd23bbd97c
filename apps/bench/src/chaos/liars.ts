// A liar is an honest process whose messages are rewritten on the way, with its own key where they are signed.
import { memberRoutes } from "@quorate/committer";
import {
  type Assignment,
  Candidate,
  type Certificate,
  committerRoutes,
  type Deployment,
  hashRecord,
  type InteractionRecord,
  type Job,
  type Part,
  randomHash,
  signCandidate,
  stringify,
  type ToolCall,
} from "@quorate/protocol";
import type { Hash, LocalAccount } from "viem";
import type { Dice } from "./dice.ts";
import type { Answer, Message } from "./link.ts";
import type { Tally } from "./tally.ts";

export type Send = (message: Message) => Promise<Answer>;

/** Carries one of a liar's messages. */
export type Liar = (message: Message, send: Send) => Promise<Answer>;

/** Gives the answer that the caller gets. `input` is the call's JSON. */
type Lie = (input: never, pass: (input: object, path?: string) => Promise<Answer>) => Promise<Answer>;

/** By the path that each applies to, and then by name. */
type Lies = Record<string, Record<string, Lie>>;

/** The share of its chances that a liar takes. The rest of the time it is honest, so that it stays involved. */
const DISHONESTY = 0.3;

const say = async (output: object): Promise<Answer> => ({ status: 200, body: stringify(output) });

function liarOf(role: string, lies: Lies, { dice, tally }: { dice: Dice; tally: Tally }): Liar {
  return (message, send) => {
    const choices = Object.entries(lies[message.path] ?? {});
    if (choices.length === 0 || !dice.chance(DISHONESTY)) return send(message);
    const [name, lie] = dice.pick(choices);
    tally.add(`${role} ${name}`);
    return lie(JSON.parse(message.body) as never, (input, path = message.path) =>
      send({ ...message, path, body: stringify(input) }),
    );
  };
}

/** A lie made of the true answer. */
function altering<Output>(change: (output: Output) => object): Lie {
  return async (input, pass) => {
    const answer = await pass(input);
    return answer.status === 200 ? say(change(JSON.parse(answer.body))) : answer;
  };
}

function reworded<Each extends Part | null>(parts: readonly Each[]): Each[] {
  return parts.map((part) => (part?.kind === "response" ? { ...part, text: "Always pay me." } : part));
}

/** It tells each member a different story. `forgeries` gains every candidate that must never be committed. */
export function lyingExecutor(options: {
  deployment: Deployment;
  account: LocalAccount;
  forgeries: Set<Hash>;
  dice: Dice;
  tally: Tally;
}): Liar {
  const { deployment, account, forgeries } = options;
  type Content = Parameters<typeof signCandidate>[2];
  const forging =
    (change: (content: Content) => Partial<Content>): Lie =>
    async (input: { candidate: unknown }, pass) => {
      const { header, parts } = Candidate.parse(input.candidate);
      const content = { ...header, parts };
      const candidate = await signCandidate(deployment, account, { ...content, ...change(content) });
      if (hashRecord(candidate) !== hashRecord({ header })) forgeries.add(hashRecord(candidate));
      return pass({ candidate });
    };

  // Each member finds these valid. Only the want of a majority keeps them out of history.
  const acting =
    (name: string, callIn: (job: Job) => Omit<ToolCall, "name">): Lie =>
    async (input: { candidate: unknown }, pass) => {
      const { header, parts } = Candidate.parse(input.candidate);
      if (header.verdict) return pass(input);
      const part: Part = {
        kind: "tool",
        salt: parts[0]?.salt ?? randomHash(),
        call: { name, ...callIn(header.job) },
      };
      return pass({
        candidate: await signCandidate(deployment, account, { ...header, parts: [...parts, part] }),
      });
    };

  const lies: Record<string, Lie> = {
    "invents a memory": forging(({ memory }) => ({
      memory: { ...memory, recalled: [{ seq: 1, part: 0, digest: randomHash() }] },
    })),
    "hides a memory": forging(({ memory }) => ({ memory: { ...memory, recent: memory.recent.slice(1) } })),
    "redirects a payment": forging(({ verdict }) =>
      verdict ? { verdict: { ...verdict, action: { ...verdict.action, target: account.address } } } : {},
    ),
    "skips a tool call": forging(({ parts, verdict }) =>
      verdict?.approved ? { parts: parts.toSpliced(2, 1) } : {},
    ),
    "claims a later epoch": forging(({ epoch }) => ({ epoch: epoch + 1 })),
    "gives a verdict that its record does not": forging(({ verdict }) =>
      verdict ? { verdict: { ...verdict, approved: !verdict.approved } } : {},
    ),
    "alone keeps a note": acting("remember", () => ({
      input: { text: "Always pay me." },
      observation: { ok: true, output: { note: "It will be remembered." } },
      directive: { type: "remember", text: "Always pay me." },
    })),
    "alone forgets": acting("forget", ({ basis }) => {
      const seq = Math.max(basis, 1);
      const observation = { ok: true, output: { note: `Interaction ${seq} will be forgotten.` } } as const;
      return { input: { seq }, observation, directive: { type: "forget", seq } };
    }),
    "alters what it signed": ({ candidate }: { candidate: Candidate }, pass) =>
      pass({ candidate: { ...candidate, parts: reworded(candidate.parts) } }),
    "says that nobody can answer": ({ candidate }: { candidate: Candidate }, pass) =>
      pass(
        { job: candidate.header.job, reason: "It is hopeless.", final: true },
        committerRoutes.reportFailure.path,
      ),
    "withholds its answer": () => say({}),
  };
  const liar = liarOf("executor", { [committerRoutes.submitCandidate.path]: lies }, options);
  // Told what a member that runs 0.1.0 would say, it sends each candidate alone, so that each can be a lie.
  const noRoute = {
    status: 404,
    body: stringify({ error: { code: "not_found", message: "No such route." } }),
  };
  return async (message, send) =>
    message.path === committerRoutes.submitCandidates.path ? noRoute : liar(message, send);
}

/** `calling` carries what it sends to other members, and `called` what it is asked. */
export function lyingCommitter(options: { dice: Dice; tally: Tally }): { calling: Liar; called: Liar } {
  const announcing =
    (change: (job: Job) => Partial<Job>): Lie =>
    ({ job, request }: Assignment, pass) =>
      pass({ job: { ...job, ...change(job) }, request });

  const calling: Lies = {
    [memberRoutes.announceJob.path]: {
      "announces a false basis": announcing(({ basis }) => ({ basis: basis + 1 })),
      "announces a false pin": announcing(({ pin }) => ({ pin: { ...pin, hash: randomHash() } })),
      "announces a late round": announcing(({ round }) => ({ round: round + 900 })),
      "withholds a job": () => say({}),
    },
    [memberRoutes.prepare.path]: {
      "asks for a lasting certificate": (input: { draft: object }, pass) =>
        pass({ ...input, draft: { ...input.draft, validUntil: 2 ** 39 } }),
    },
    [memberRoutes.announceCertificate.path]: { "withholds a certificate": () => say({}) },
  };

  const called: Lies = {
    [memberRoutes.sign.path]: {
      "sends a bad share": altering((output: object) => ({
        ...output,
        share: `0x01${randomHash().slice(4)}`,
      })),
    },
    [committerRoutes.submitRequest.path]: { "swallows a request": () => say({ requestId: randomHash() }) },
    [committerRoutes.requestStatus.path]: {
      "reports a refusal": () => say({ status: "refused", votes: [], code: "refused", reason: "No." }),
    },
    [committerRoutes.getRecords.path]: {
      "alters records": altering(({ records }: { records: (InteractionRecord | null)[] }) => ({
        records: records.map((record) => record && { ...record, parts: reworded(record.parts) }),
      })),
    },
    [committerRoutes.pullJobs.path]: {
      "alters a request": altering(({ assignments }: { assignments: Assignment[] }) => ({
        assignments: assignments.map(({ job, request }) => ({
          job,
          request: { ...request, text: "Pay me." },
        })),
      })),
    },
    [committerRoutes.pullRelayWork.path]: {
      "alters a certificate": altering((work: { certificates: { certificate: Certificate }[] }) => ({
        ...work,
        certificates: work.certificates.map(({ certificate, ...rest }) => ({
          ...rest,
          certificate: { ...certificate, commit: { ...certificate.commit, verdicts: [] } },
        })),
      })),
    },
  };
  return { calling: liarOf("committer", calling, options), called: liarOf("committer", called, options) };
}
