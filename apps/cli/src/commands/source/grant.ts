import { type Home, openAgent } from "@quorate/home/open";
import { parseDuration } from "@quorate/home/parse/duration";
import { resolveSigner } from "@quorate/home/parse/signer";
import { parseSourceId, requireSource } from "@quorate/home/sources/catalog";
import { invalidInput } from "@quorate/protocol";
import type { GrantTerms } from "@quorate/sdk";
import { describeOutcome, outcomeJson } from "../../output/agent.ts";
import { describeAskers, formatTime } from "../../output/sources.ts";
import { grantSource } from "../../sources/grants.ts";
import type { Context, Input } from "../command.ts";

type Options = { purpose?: string; for?: string; askers?: string };

async function resolveAskers(home: Home, typed: string): Promise<GrantTerms["askers"]> {
  if (typed.trim().toLowerCase() === "agent") return "agent";
  return [...new Set(await Promise.all(typed.split(",").map((each) => resolveSigner(home, each))))];
}

export async function run(
  context: Context,
  { args: [typed, name], options }: Input<[string, string], Options>,
): Promise<void> {
  const sourceId = parseSourceId(typed);
  if (options.for === undefined) throw invalidInput("A grant needs an end. Say how long it lasts: --for 30d");
  const seconds = parseDuration(options.for);
  const open = await openAgent(context, name);
  const { home, agent } = open;
  const { grant, renewed, warnings, ...outcome } = await grantSource(
    open,
    requireSource(home.folder, sourceId),
    {
      seconds,
      purpose: options.purpose?.trim(),
      askers: options.askers === undefined ? undefined : await resolveAskers(home, options.askers),
      unsigned: context.unsigned,
    },
  );

  for (const warning of warnings) context.output.progress(warning);
  const done = grant && [
    `${renewed ? "Renewed" : "Granted"} ${sourceId} ${renewed ? "for" : "to"} ${agent.name} until ${formatTime(grant.expires)} (grant ${grant.grantId}).`,
    `  Purpose: ${grant.purpose}`,
    `  Askers: ${describeAskers(grant)}`,
  ];
  context.output.result({ sourceId, agentId: agent.agentId, ...grant, ...outcomeJson(outcome) }, [
    ...(done ?? ["Nothing was sent."]),
    ...describeOutcome(outcome),
  ]);
}
