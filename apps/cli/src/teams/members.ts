import { type Agent, invalidInput } from "@quorate/protocol";

/** Each of `agents` once, if they can make a team. */
export function requireTeam(agents: readonly Agent[]): Agent[] {
  const team = [...new Map(agents.map((it) => [it.agentId, it])).values()];
  const nameless = team.find(({ name }) => name === "");
  if (nameless)
    throw invalidInput(`Agent ${nameless.agentId} has no name, so nobody could call on it. Leave it out.`);
  const facilitators = team.filter(({ role }) => role === "facilitator").map(({ name }) => name);
  if (facilitators.length > 1)
    throw invalidInput(`${facilitators.join(" and ")} are facilitators. Keep one.`);
  return team;
}
