// Who sees what, and whose turn it is.
import { mentions } from "@quorate/templates";
import {
  type Conversation,
  type DueTurn,
  type Member,
  type Message,
  type Scene,
  seatOf,
} from "./conversation.ts";

export const CONCLUDE = "facilitator-conclude";
export const UNBOUND = "expert-context-not-found";

export function sees({ agentId, name, role }: Member, message: Message, { ended }: Scene): boolean {
  if (role === "human" || message.text === "" || message.grants?.some((it) => ended.has(it))) return false;
  if (role === "facilitator") return true;
  if (message.kind === "notice") return false;
  return message.agentId === agentId || (message.kind !== "outcome" && mentions(message.text, name));
}

function firstUnheard(conversation: Conversation, { agentId }: Member): number {
  return Math.max(seatOf(conversation, agentId).heard, conversation.opener);
}

/** What others have said to a member since its last turn began. */
export function newsFor(conversation: Conversation, member: Member, scene: Scene): Message[] {
  return conversation.messages
    .slice(firstUnheard(conversation, member))
    .filter((message) => message.agentId !== member.agentId && sees(member, message, scene));
}

/** Whether a person is waiting for a turn of this member's that has not begun. */
export function owesPerson(conversation: Conversation, member: Member, scene: Scene): boolean {
  return newsFor(conversation, member, scene).some(({ kind }) => kind === "person");
}

export function facilitatorOf({ members }: Scene): Member | undefined {
  return members.find(({ role }) => role === "facilitator");
}

/** When the two timers fall due. */
export function timersOf(
  { openedAt }: Conversation,
  settings: Scene["settings"],
): { concludeAt: number; closeAt: number } {
  return {
    concludeAt: openedAt + settings.concludeSeconds * 1_000,
    closeAt: openedAt + settings.closeSeconds * 1_000,
  };
}

/** The turns that may begin now, whatever is left of the budget. */
export function whoseTurn(conversation: Conversation, scene: Scene): DueTurn[] {
  const { status, pending, messages, opener } = conversation;
  if (status !== "open" && status !== "ending") return [];
  const isFree = ({ agentId }: Member): boolean => !pending.some((it) => it.agentId === agentId);
  const turnOf = (member: Member, key: string): DueTurn => ({
    member,
    key,
    from: firstUnheard(conversation, member),
    upTo: messages.length,
  });
  const isCalled = (member: Member): boolean =>
    status === "open"
      ? newsFor(conversation, member, scene).length > 0
      : owesPerson(conversation, member, scene);

  const called = scene.members
    .filter((it) => (it.role === "expert" || it.role === "clone") && isFree(it) && isCalled(it))
    .map((member) => turnOf(member, keyOf(conversation, member)));

  const facilitator = facilitatorOf(scene);
  if (!facilitator || !isFree(facilitator)) return called;
  const isQuiet = called.length + pending.length === 0;
  if (status === "ending") {
    const isLate = scene.now >= timersOf(conversation, scene.settings).concludeAt;
    return isQuiet || isLate ? [...called, turnOf(facilitator, CONCLUDE)] : called;
  }
  const isOpening = firstUnheard(conversation, facilitator) === opener;
  return (isOpening || isQuiet) && isCalled(facilitator)
    ? [...called, turnOf(facilitator, "facilitator-default")]
    : called;
}

function keyOf(conversation: Conversation, { role, agentId }: Member): string {
  if (role === "clone") return "clone-default";
  return seatOf(conversation, agentId).session ? "expert-context-found" : UNBOUND;
}

/**
 * The human agent whose right to propose a turn may use: the one paired person who wrote all that is new in
 * it. If a guest, an agent or a second person had a word in it, nobody's right applies.
 */
export function speakerOf(news: readonly Message[], { members }: Scene): number | undefined {
  const human = members.find(({ agentId, role }) => role === "human" && agentId === news[0]?.agentId);
  const isTheirs = ({ kind, agentId, transfers }: Message): boolean =>
    kind === "person" && agentId === human?.agentId && transfers === human.transfers;
  return news.every(isTheirs) ? human?.agentId : undefined;
}
