// What each event makes of a conversation. A function gives the same object back if nothing changed.
import type { ErrorOutcome, Request } from "@quorate/protocol";
import { END } from "@quorate/templates";
import type { Address } from "viem";
import {
  type Conversation,
  type DueTurn,
  guestName,
  type Member,
  type Message,
  ORCHESTRATOR,
  type Pending,
  type Scene,
  type Seat,
  type Session,
  seatOf,
} from "./conversation.ts";
import { CONCLUDE, facilitatorOf, owesPerson, timersOf, UNBOUND, whoseTurn } from "./turns.ts";

/** What a person wrote. `from` is their human agent if they are paired, and else their display name. */
export type Said = {
  channel: string;
  thread: string;
  id: string;
  from: Member | string;
  text: string;
  /** Their address. Leave it out only in a channel that each agent's owner has opened to everyone in it. */
  asker?: Address;
};

export function append(conversation: Conversation, message: Message): Conversation {
  return { ...conversation, messages: [...conversation.messages, message] };
}

function notify(conversation: Conversation, text: string, agentId = 0): Conversation {
  return append(conversation, { kind: "notice", author: ORCHESTRATOR, agentId, text });
}

function reseat(conversation: Conversation, agentId: number, change: Partial<Seat>): Conversation {
  const seats = { ...conversation.seats, [agentId]: { ...seatOf(conversation, agentId), ...change } };
  return { ...conversation, seats };
}

/** A person's message renews the budget of turns, and opens the conversation unless it is open. */
export function hear(
  known: Conversation | undefined,
  { channel, thread, id, from, text, asker }: Said,
  { now, settings }: Pick<Scene, "now" | "settings">,
): Conversation {
  if (known?.messages.some((message) => message.id === id)) return known;
  const empty = { messages: [], posted: 0, seats: {}, pending: [], watched: [], opener: 0, turnsLeft: 0 };
  const before: Conversation = known ?? {
    version: 1,
    channel,
    thread,
    status: "closed",
    openedAt: now,
    ...empty,
  };
  const isOpen = before.status === "open" && now < timersOf(before, settings).closeAt;
  const seats = Object.entries(before.seats).map(([key, seat]) => [key, { ...seat, isExcused: false }]);
  const accounts = typeof from === "string" ? [] : [from.account];
  const author =
    typeof from === "string"
      ? { author: guestName(from), agentId: 0 }
      : { author: from.name, agentId: from.agentId, transfers: from.transfers };
  return append(
    {
      ...before,
      status: "open",
      openedAt: isOpen ? before.openedAt : now,
      opener: before.status === "closed" ? before.messages.length : before.opener,
      turnsLeft: settings.turns,
      seats: Object.fromEntries(seats),
    },
    {
      kind: "person",
      id,
      ...author,
      ...(asker && { asker: [asker, ...accounts] }),
      text: text.toWellFormed(),
    },
  );
}

/** Applies the timers and the budget, and gives the turns that must begin. */
export function advance(
  before: Conversation,
  scene: Scene,
): { conversation: Conversation; turns: DueTurn[] } {
  if (before.status === "closed") return { conversation: before, turns: [] };
  const { concludeAt, closeAt } = timersOf(before, scene.settings);
  if (before.status === "concluded" || scene.now >= closeAt) {
    const owing = scene.members.filter((it) => owesPerson(before, it, scene)).map(({ name }) => name);
    const why = `The conversation closed before ${owing.join(" and ")} could answer. Ask again to reopen it.`;
    return {
      conversation: { ...(owing.length > 0 ? notify(before, why) : before), status: "closed" },
      turns: [],
    };
  }

  const isLate = before.status === "open" && scene.now >= concludeAt && facilitatorOf(scene) !== undefined;
  const conversation: Conversation = isLate ? { ...before, status: "ending" } : before;
  const turns = whoseTurn(conversation, scene);
  if (conversation.turnsLeft === 0 && turns.length > 0 && conversation.pending.length === 0) {
    const why = `The agents have used their ${scene.settings.turns} turns. Write here to let them go on.`;
    return { conversation: { ...notify(conversation, why), status: "closed" }, turns: [] };
  }
  return { conversation, turns: turns.slice(0, conversation.turnsLeft) };
}

export function begin(
  conversation: Conversation,
  { member, ...turn }: DueTurn,
  request: Request,
): Conversation {
  const { agentId, name } = member;
  return {
    ...reseat(conversation, agentId, { heard: turn.upTo }),
    turnsLeft: conversation.turnsLeft - 1,
    pending: [...conversation.pending, { agentId, name, request, turn }],
  };
}

/** Why a request has no answer to post, and what became of it. */
export type Failure = { failure: string; outcome: ErrorOutcome };

function headingOf({ name, request }: Pending, outcome: ErrorOutcome): string {
  const what = request.proposal ? "get a decision on its proposal" : "answer";
  if (outcome === "did-not") return `${name} could not ${what}.`;
  return outcome === "happened"
    ? `What ${name} answered cannot be shown.`
    : `This thread no longer waits for ${name} to ${what}.`;
}

export type Answer = {
  message?: Message | undefined;
  /** The session that it bound, and whether that is an earlier conversation's. */
  bound?: { session: Session; isResumed: boolean } | undefined;
  followUps: readonly Request[];
};

export function isPending(conversation: Conversation, { request }: Pending): boolean {
  return conversation.pending.some((it) => it.request.nonce === request.nonce);
}

export function finish(before: Conversation, pending: Pending, ending: Answer | Failure): Conversation {
  if (!isPending(before, pending)) return before;
  const { agentId, name, turn, request } = pending;
  let conversation: Conversation = {
    ...before,
    pending: before.pending.filter((it) => it.request.nonce !== request.nonce),
    status: turn?.key === CONCLUDE && before.status === "ending" ? "concluded" : before.status,
  };

  if ("failure" in ending) {
    // Whoever was promised a decision always learns what became of it, and so of a turn that may have acted.
    if (turn && ending.outcome === "did-not" && seatOf(conversation, agentId).isExcused) return conversation;
    const excused = reseat(conversation, agentId, { isExcused: true });
    return notify(excused, `${headingOf(pending, ending.outcome)} ${ending.failure}`, agentId);
  }

  const { message, bound, followUps } = ending;
  conversation = reseat(conversation, agentId, { isExcused: false });
  if (bound && turn?.key === UNBOUND) {
    conversation = reseat(conversation, agentId, { session: bound.session });
    // It wrote this before it could see that session's memory, so it answers again from there.
    const canRepeat = conversation.status === "open" && conversation.turnsLeft > 0 && followUps.length === 0;
    if (bound.isResumed && canRepeat) return reseat(conversation, agentId, { heard: turn.from });
  }
  if (turn?.key === "facilitator-default" && message?.text.includes(END) && conversation.status === "open") {
    const isOvertaken = conversation.messages.slice(turn.upTo).some(({ kind }) => kind === "person");
    if (!isOvertaken) conversation = { ...conversation, status: "ending" };
  }
  return {
    ...(message?.text.trim() ? append(conversation, message) : conversation),
    pending: [...conversation.pending, ...followUps.map((request) => ({ agentId, name, request }))],
  };
}

/** Leaves nothing that rests on a revoked grant. */
export function erase(before: Conversation, revoked: ReadonlySet<number>): Conversation {
  const rests = ({ grants }: Pick<Message, "grants">): boolean =>
    grants?.some((it) => revoked.has(it)) === true;
  const messages = before.messages.map((it) => (rests(it) ? { ...it, text: "", grants: undefined } : it));
  const endingOf = ({ request: { agentId } }: Pending): Failure => ({
    failure: `A source that it had read was revoked. It may still happen, if it has not yet. Before you ask again, see \`quorate decision list ${agentId}\`.`,
    outcome: "may-still",
  });
  return before.pending
    .filter(({ request }) => rests(request))
    .reduce((conversation, it) => finish(conversation, it, endingOf(it)), { ...before, messages });
}
