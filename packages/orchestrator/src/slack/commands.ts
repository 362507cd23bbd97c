import { type Agent, describeError, isQuorateError, QuorateError } from "@quorate/protocol";
import { resolveAgent } from "@quorate/sdk";
import { OPENS_TO_CHANNEL } from "../challenge.ts";
import {
  accept,
  added,
  type Caller,
  forbidden,
  type Reply,
  requireAddable,
  requirePairable,
} from "./accept.ts";
import { addMember, removeMember, unlinkWallet, unpair } from "./roster.ts";
import { escapeText, fromSlack, usersIn } from "./text.ts";
import type { Workspace } from "./workspace.ts";

type Command = (workspace: Workspace, caller: Caller, words: string[]) => Promise<Reply>;

const HELP = [
  "`/quorate add NAME` adds an agent to this channel, and `remove NAME` takes it out.",
  OPENS_TO_CHANNEL,
  "`/quorate list` shows who takes part here.",
  "`/quorate pair @person NAME` pairs an account with a human agent, and `unpair` ends that.",
  "`/quorate link-wallet` lets you add and remove a wallet's agents with no signature each time, until `unlink-wallet`.",
].join("\n");

function agentNamed({ connection }: Workspace, word: string | undefined): Promise<Agent> {
  if (word === undefined)
    throw new QuorateError("invalid_input", "No agent is named. Write its name after the command.");
  return resolveAgent(connection, fromSlack(word).replace(/^[@*_`]+|[*_`]+$/g, ""));
}

async function holds({ roster }: Workspace, user: string, { owner }: Agent): Promise<boolean> {
  return (await roster.walletOf(user)) === owner;
}

/** Tells the caller what must be signed, by whom, and who then accepts it. */
function challenge(
  { orchestrator }: Workspace,
  terms: { holder: string; command: string; user: string },
): Reply {
  const { holder, command, user } = terms;
  const line = `quorate team ${command} --user ${user} --orchestrator ${orchestrator}`;
  return {
    text: `${holder} must sign for this, by running:\n\`\`\`${line}\`\`\`\nThen <@${user}> sends the line that it prints, here.`,
  };
}

const commands: Record<string, Command> = {
  accept,

  async add(workspace, { user, channel }, [name]) {
    const agent = await agentNamed(workspace, name);
    await requireAddable(workspace, channel, agent);
    if (!(await holds(workspace, user, agent))) {
      return challenge(workspace, {
        holder: `${OPENS_TO_CHANNEL} Its owner, ${agent.owner},`,
        command: `add ${agent.name} --channel ${channel}`,
        user,
      });
    }
    await addMember(workspace.store, channel, agent, user);
    return added(agent, user);
  },

  async remove(workspace, { user, channel }, [name]) {
    const { agentId, name: fullName } = await agentNamed(workspace, name);
    const agent = (await workspace.roster.agentsIn(channel)).find((it) => it.agentId === agentId);
    if (!agent)
      throw new QuorateError("not_found", `${fullName} is not in this channel. See \`/quorate list\`.`);
    if (agent.addedBy !== user && !(await holds(workspace, user, agent))) {
      throw forbidden(
        `Only whoever added ${fullName}, or its owner, may remove it. An owner uses \`/quorate link-wallet\` first.`,
      );
    }
    await removeMember(workspace.store, channel, agent);
    return { text: `<@${user}> removed ${fullName}.`, forAll: true };
  },

  async list({ roster, directory }, { channel }) {
    const people = await roster.pairings((await directory.channel(channel))?.users ?? new Set());
    const stateOf = ({ paused, consentLapsed }: Agent): string =>
      paused ? ", paused" : consentLapsed ? ", no consent" : "";
    const lines = [
      ...(await roster.agentsIn(channel)).map((agent) => `• ${agent.name} (${agent.role}${stateOf(agent)})`),
      ...[...people].map(([user, { name }]) => `• ${name} (human, <@${user}>)`),
    ];
    return { text: lines.join("\n") || "No agent is in this channel. Add one: `/quorate add NAME`." };
  },

  async pair(workspace, _caller, [person = "", name]) {
    const [user] = usersIn(person);
    if (!user)
      throw new QuorateError("invalid_input", "No account is mentioned. Write `/quorate pair @person NAME`.");
    const agent = await agentNamed(workspace, name);
    requirePairable(agent);
    return challenge(workspace, {
      holder: `Its holder, ${agent.owner},`,
      command: `pair ${agent.name}`,
      user,
    });
  },

  async unpair(workspace, { user }, [name]) {
    const own = (await workspace.roster.pairings(new Set([user]))).get(user);
    const agent = name === undefined ? own : await agentNamed(workspace, name);
    if (!agent) return { text: "You are not paired. To unpair someone else, write `/quorate unpair NAME`." };
    if (agent.agentId !== own?.agentId && !(await holds(workspace, user, agent))) {
      throw forbidden(
        `Only its person or its holder may unpair ${agent.name}. A holder uses \`/quorate link-wallet\` first.`,
      );
    }
    await unpair(workspace.store, agent);
    return { text: `${agent.name} is no longer paired.` };
  },

  "link-wallet": async (workspace, { user }) =>
    challenge(workspace, { holder: "The wallet", command: "link-wallet", user }),

  async "unlink-wallet"({ store }, { user }) {
    await unlinkWallet(store, user);
    return { text: "Your account has no linked wallet now." };
  },
};

/** Runs what was typed after `/quorate`. A failure is a reply too. */
export async function runCommand(workspace: Workspace, caller: Caller, text: string): Promise<Reply> {
  const [first = "", ...words] = text.match(/(?:<[^<>]*>|\S)+/g) ?? [];
  const name = first.toLowerCase();
  try {
    return (
      (Object.hasOwn(commands, name) && (await commands[name]?.(workspace, caller, words))) || { text: HELP }
    );
  } catch (error) {
    if (isQuorateError(error)) return { text: escapeText(error.message) };
    workspace.log.error({ command: name, reason: describeError(error) }, "a Slack command failed");
    return { text: "The command failed. Try again, or ask whoever runs this app to look at its log." };
  }
}
