// What an agent is sent for a turn.
import { addressesIn, joinGrants, type TeamTurn } from "@quorate/protocol";
import { clip } from "@quorate/sdk/internal";
import { formatTranscript, TeamMember, type TurnData } from "@quorate/templates";
import {
  type Conversation,
  type DueTurn,
  idOf,
  type Member,
  type Message,
  type Scene,
  type Session,
  seatOf,
} from "./conversation.ts";
import { newsFor, sees, speakerOf, UNBOUND } from "./turns.ts";

const MAX_MESSAGE_LENGTH = 16_000;
/** For all of a turn's messages together. Quoted line by line, they still fit a request's text. */
const MAX_TURN_LENGTH = 48_000;
const MAX_MESSAGES = 100;

export type TurnRequest = {
  agentId: number;
  text: string;
  session: string;
  turn: TeamTurn;
  grants: number[];
};

/** The name of the session that belongs to a conversation. */
export function sessionNameOf(conversation: Conversation): string {
  return `team/${idOf(conversation)}`;
}

export function requestFor(
  conversation: Conversation,
  { member, key }: DueTurn,
  scene: Scene & { topic: string; sessions: readonly Session[] },
): TurnRequest {
  const visible = conversation.messages.filter((message) => sees(member, message, scene));
  const shown = thoseThatFit(visible);
  const news = newsFor(conversation, member, scene);
  const describe = (message: Message): TurnData["LatestRequest"] => ({
    Content: clip(message.text, MAX_MESSAGE_LENGTH),
    Author: authorOf(message, scene),
  });

  const { agentId, role } = member;
  const { session } = seatOf(conversation, agentId);
  const members = scene.members.map((it) => it.agentId).sort((a, b) => a - b);
  const sessionIds = { facilitator: idOf(conversation), expert: session?.title, clone: members.join("+") };
  const Messages = shown.map(describe);
  const nothing = { Content: "", Author: TeamMember.parse({}) };
  const data: TurnData = {
    ConversationId: idOf(conversation),
    ChannelDescription: clip(scene.topic, MAX_MESSAGE_LENGTH),
    MemorySessionId: (role !== "human" && sessionIds[role]) || "",
    ConversationMessageCount: visible.length,
    ChannelMembers: scene.members.map(describeMember),
    InitialRequest: Messages[0] ?? nothing,
    // Its own answer to an earlier mention may have been posted after the mention that it now answers.
    LatestRequest:
      shown
        .filter((it) => news.includes(it))
        .map(describe)
        .at(-1) ??
      Messages.at(-1) ??
      nothing,
    Messages,
    Sessions: key === UNBOUND ? scene.sessions.map(({ title }) => title) : [],
    Self: describeMember(member),
  };
  const speaker = speakerOf(news, scene);
  const written = conversation.messages.flatMap(({ asker }) => (asker ? [asker] : []));
  const askers = [...new Map(written.map((asker) => [asker.join(), asker])).values()];
  return {
    agentId,
    text: formatTranscript(shown.filter((it) => news.includes(it)).map(describe)),
    session: session?.name ?? sessionNameOf(conversation),
    turn: {
      key,
      data: data as TeamTurn["data"],
      members,
      ...(speaker && { speaker }),
      ...(askers.length > 0 && { askers }),
      ...(showsUnverified(conversation, member, shown, scene) && { unverified: true }),
    },
    grants: joinGrants(...shown.map(({ grants }) => grants)) ?? [],
  };
}

/** Whether a message is marked, or is another agent's and gives an address that is no person's or member's word. */
function showsUnverified(
  { messages }: Conversation,
  { agentId }: Member,
  shown: readonly Message[],
  { members }: Scene,
): boolean {
  const known = new Set([
    ...messages.flatMap(({ kind, text }) => (kind === "person" ? addressesIn(text) : [])),
    ...members.map(({ name }) => name),
  ]);
  const isOthers = (message: Message): boolean => message.kind === "agent" && message.agentId !== agentId;
  return shown.some(
    (it) => it.unverified || (isOthers(it) && addressesIn(it.text).some((address) => !known.has(address))),
  );
}

/** The first message, and as many of the latest as fit. */
function thoseThatFit(messages: readonly Message[]): Message[] {
  const [first, ...rest] = messages;
  if (!first) return [];
  const sizeOf = ({ text }: Message): number => Math.min(text.length, MAX_MESSAGE_LENGTH);
  const latest: Message[] = [];
  let left = MAX_TURN_LENGTH - sizeOf(first);
  for (const message of rest.slice(1 - MAX_MESSAGES).reverse()) {
    left -= sizeOf(message);
    if (left < 0) break;
    latest.unshift(message);
  }
  return [first, ...latest];
}

function describeMember({ label, role, name, owner, account, description, person }: Member): TeamMember {
  return {
    Name: label,
    IsAgent: true,
    Role: role,
    EnsDomain: name,
    Owner: owner,
    Addresses: { evm: account },
    Attributes: {
      ...(description && { description: clip(description, 1_000) }),
      ...(person && { speaksFor: person }),
    },
  };
}

function authorOf({ kind, agentId, author }: Message, { members }: Scene): TeamMember {
  if (kind === "notice") return TeamMember.parse({ Name: author, EnsDomain: author });
  if (agentId === 0) return TeamMember.parse({ Name: author });
  const member = members.find((it) => it.agentId === agentId);
  if (member) return describeMember(member);
  const Role = kind === "person" ? "human" : "";
  return TeamMember.parse({ Name: author.split(".")[0], IsAgent: true, Role, EnsDomain: author });
}
