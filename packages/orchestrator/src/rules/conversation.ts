import { type Agent, decisionStatuses, Principal, Request, schema } from "@quorate/protocol";
import { z } from "zod";

export const TeamSettings = z.strictObject({
  /** How long after a conversation opens its facilitator is made to conclude. */
  concludeSeconds: schema.positive.default(300),
  /** How long after it opens it closes, with a conclusion or without. */
  closeSeconds: schema.positive.default(600),
  /** How many turns agents may take until a person writes again. */
  turns: schema.positive.default(30),
});
export type TeamSettings = z.output<typeof TeamSettings>;

/** The author of notices. It has no dot, as an ENS name does, and no suffix, as a guest's does. */
export const ORCHESTRATOR = "quorate";

export const Message = z.strictObject({
  /** An `outcome` is the orchestrator's account of an agent's decision. It and a `notice` call on no agent. */
  kind: z.enum(["person", "agent", "outcome", "notice"]),
  /** A full ENS name, a guest's name, or {@link ORCHESTRATOR}. */
  author: z.string(),
  /** Its author's ID, or that of the agent that a notice is about. It is 0 for a guest. */
  agentId: schema.count,
  /** It is empty once erased. */
  text: z.string(),
  grants: z.array(schema.positive).readonly().optional(),
  /** Its author's answer was marked unverified. */
  unverified: z.literal(true).optional(),
  /** A person's addresses, where each person must be among the askers of an agent that answers. */
  asker: Principal.optional(),
  /** What tells a person's message from a second delivery of it. */
  id: z.string().optional(),
  /** How often a paired person's human agent had changed hands when they wrote. */
  transfers: schema.count.optional(),
  /** Where the approver can sign. */
  link: z.string().optional(),
});
export type Message = z.output<typeof Message>;

/** One of an expert's sessions in a channel: `title` is what it calls it, and `name` is what requests carry. */
export const Session = z.strictObject({ title: z.string(), name: z.string() });
export type Session = z.output<typeof Session>;

const Seat = z.strictObject({
  /** How many messages the thread had when this agent's last turn began. */
  heard: schema.count,
  session: Session.optional(),
  /** Whether the thread has been told, since a person last wrote, that this agent cannot answer. */
  isExcused: z.boolean(),
});
export type Seat = z.output<typeof Seat>;

/** A turn's key, and the messages that are new to it: from the index `from`, up to but not with `upTo`. */
const TeamTurn = z.strictObject({ key: z.string(), from: schema.count, upTo: schema.count });

/** A turn, or a request that a turn set off. It is stored before it is sent, and sending it twice is safe. */
const Pending = z.strictObject({
  /** The member that is answering. */
  agentId: schema.positive,
  name: z.string(),
  request: Request,
  turn: TeamTurn.optional(),
});
export type Pending = z.output<typeof Pending>;

/** A decision that is still open, and the status that the thread was last told. */
const Watched = z.strictObject({
  decisionId: schema.hash,
  attempt: schema.positive,
  status: z.enum(decisionStatuses),
  key: z.string(),
  proposer: schema.address,
});
export type Watched = z.output<typeof Watched>;

/** All that is known of one thread. */
export const Conversation = z.strictObject({
  version: z.literal(1),
  channel: z.string(),
  thread: z.string(),
  /** It is `ending` until the concluding turn is over, and `concluded` for a moment after. */
  status: z.enum(["open", "ending", "concluded", "closed"]),
  /** In milliseconds. Both timers run from here. */
  openedAt: z.number(),
  /** The index of the message that last opened it. Nothing before that prompts a turn. */
  opener: schema.count,
  turnsLeft: schema.count,
  messages: z.array(Message),
  /** How many of the messages the thread has been shown. */
  posted: schema.count,
  seats: z.record(z.string(), Seat),
  pending: z.array(Pending),
  watched: z.array(Watched),
});
export type Conversation = z.output<typeof Conversation>;

/** An agent in a channel. For a clone, `person` is its human agent's full name. */
export type Member = Agent & { person?: string };

/** All that the rules need from outside the conversation. `ended` holds the grants that are not live. */
export type Scene = {
  members: readonly Member[];
  ended: ReadonlySet<number>;
  now: number;
  settings: TeamSettings;
};

export type DueTurn = z.output<typeof TeamTurn> & { member: Member };

export function idOf({ channel, thread }: { channel: string; thread: string }): string {
  return `${channel}/${thread}`;
}

export function seatOf({ seats }: Conversation, agentId: number): Seat {
  return seats[agentId] ?? { heard: 0, isExcused: false };
}

export function grantsIn({ messages, pending }: Conversation): number[] {
  const holders = [...messages, ...pending.map(({ request }) => request)];
  return [...new Set(holders.flatMap(({ grants = [] }) => grants))];
}

/** Whether anything can still happen with no new message. */
export function isActive({ status, pending, watched, posted, messages }: Conversation): boolean {
  return status !== "closed" || pending.length + watched.length > 0 || posted < messages.length;
}

/** What an unpaired person goes by. It has no dots, and a suffix that no label can have. */
export function guestName(displayName: string): string {
  const words = displayName.normalize("NFKC").match(/[\p{L}\p{M}\p{N}'-]+/gu) ?? ["Someone"];
  return `${[...words.join(" ")].slice(0, 80).join("")} (guest)`;
}
