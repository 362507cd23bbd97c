import { clip } from "@quorate/sdk/internal";
import {
  END,
  mentionPattern,
  mentions,
  parseTranscript,
  type TeamMember,
  TurnData,
} from "@quorate/templates";
import type { Turn } from "../lobe.ts";
import { answer } from "./answer.ts";
import { BYLINE } from "./wording.ts";
import { keywordsOf } from "./words.ts";

const MAX_ANSWERS = 3;
const MAX_CALLED = 5;

/** Takes a turn in a team's conversation. */
export async function takeTurn(
  turn: Turn,
  { key, data: given }: { key: string; data: unknown },
): Promise<string> {
  const data = TurnData.parse(given);
  if (key === "facilitator-conclude") return conclude(data);
  if (key === "facilitator-default") return facilitate(turn, data);

  const asked = parseTranscript(turn.request.text).map(({ content }) => requestIn(content, data));
  if (key === "expert-context-not-found") {
    const wanted = keywordsOf(asked.join(" "));
    const topic = [...wanted].filter((word) => word.length > 2 && word.length < 24).slice(0, 4);
    const [earlier] = mostRelevant(data.Sessions, (title) => title, wanted);
    await turn.call("bind_session", { session: earlier ?? (topic.join(" ") || "general") });
  }
  return answerEach(turn, asked, data);
}

async function answerEach(turn: Turn, asked: readonly string[], data: TurnData): Promise<string> {
  const answers =
    asked.length > MAX_ANSWERS ? [`I take the last ${MAX_ANSWERS} messages. Send the others again.`] : [];
  for (const text of asked.slice(-MAX_ANSWERS)) {
    answers.push(await answer({ ...turn, request: { ...turn.request, text } }));
  }
  return inert([...new Set(answers)].join("\n"), data);
}

/** A message without the names that address it, at its start or else at its end. */
function requestIn(content: string, { ChannelMembers }: TurnData): string {
  const choice = namesOf(ChannelMembers).map(RegExp.escape).join("|");
  const name = `[@*_\`]{0,4}(?:${choice})[*_\`]{0,4}`;
  const opening = new RegExp(String.raw`^(?:(?:hi|hello|hey)\b[ ,]*)?(?:${name}[\s,:;]*(?:and )?)+`, "i");
  const closing = new RegExp(`,? ${name}(?=[.!?]?$)`, "i");
  const text = content.replace(BYLINE, "").trim();
  return text.replace(opening.test(text) ? opening : closing, "");
}

function namesOf(members: readonly TeamMember[]): string[] {
  return members.map(({ EnsDomain }) => EnsDomain);
}

/** Quoted words must not wake an agent, notify a person or end the conversation. */
function inert(text: string, { ChannelMembers }: TurnData): string {
  const pattern = mentionPattern(namesOf(ChannelMembers));
  return text.replace(pattern, (name) => name.split(".")[0] ?? "").replaceAll(END, "(end)");
}

/** Those that share the most words with `wanted`, if any share one. */
function mostRelevant<Item>(
  items: readonly Item[],
  textOf: (item: Item) => string,
  wanted: Set<string>,
): Item[] {
  const scores = items.map((item) => keywordsOf(textOf(item)).intersection(wanted).size);
  return items.filter((_, index) => scores[index] === Math.max(1, ...scores));
}

/** The last thing that a person said, and all that came after it. */
function latestRound({ Messages }: TurnData): { asked: string; since: TurnData["Messages"] } {
  const at = Messages.findLastIndex(({ Author }) => Author.Role === "human" || Author.EnsDomain === "");
  return { asked: Messages[at]?.Content ?? "", since: Messages.slice(at + 1) };
}

async function facilitate(turn: Turn, data: TurnData): Promise<string> {
  const { asked, since } = latestRound(data);
  const others = data.ChannelMembers.filter(({ EnsDomain }) => EnsDomain !== data.Self.EnsDomain);
  const named = others.filter(({ EnsDomain }) => mentions(asked, EnsDomain));
  const isOwn = ({ Author }: TurnData["LatestRequest"]): boolean => Author.EnsDomain === data.Self.EnsDomain;
  const isTakenUp = named.length > 0 || since.some(isOwn);
  if (isTakenUp && !since.every(isOwn)) return `Nobody has more to add. ${END}`;
  if (named.length > 0) return `I leave that to ${named.map(({ Name }) => Name).join(" and ")}.`;

  const request = requestIn(asked, data);
  const agents = others.filter(({ Role }) => Role === "expert" || Role === "clone");
  if (agents.length === 0) return `${await answerEach(turn, [request], data)}\n${END}`;
  const suited = mostRelevant(
    agents,
    (it) => `${it.Name} ${it.Attributes.description ?? ""}`,
    keywordsOf(request),
  );
  const called = (suited.length > 0 ? suited : agents).slice(0, MAX_CALLED);
  return `${namesOf(called).join(", ")}: ${inert(request, data)}`;
}

function conclude(data: TurnData): string {
  const replies = latestRound(data).since.filter(({ Author }) => Author.EnsDomain !== data.Self.EnsDomain);
  const lastWords = new Map(replies.map(({ Author, Content }) => [Author.Name, Content]));
  const lines = [...lastWords].map(
    ([name, text]) => `- ${name}: ${clip(text.replace(BYLINE, "").replace(/\s+/g, " ").trim(), 200)}`,
  );
  return inert(
    lines.length > 0 ? ["To sum up:", ...lines].join("\n") : "Nobody else had anything to add.",
    data,
  );
}
