import { type Agent, type Definition, describeError, parse, type TeamTurn } from "@quorate/protocol";
import { renderPrompts, TurnData, templateKeys } from "@quorate/templates";
import { z } from "zod";
import { FinalError, type Turn } from "./lobes/lobe.ts";

/** Renders the agent's templates for a team's turn. They would fail the same way again, so a failure is final. */
export function promptsFor({ role }: Agent, { templates = {} }: Definition, turn: TeamTurn): Turn["prompts"] {
  try {
    const key = parse(z.enum(templateKeys), turn.key, "template key");
    return renderPrompts({ templates, role, key, data: parse(TurnData, turn.data, "turn") });
  } catch (cause) {
    throw new FinalError(describeError(cause), { cause });
  }
}
