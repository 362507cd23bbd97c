import { parse, QuorateError, type Role } from "@quorate/protocol";
import type { z } from "zod";
import { defaultTemplates, type TemplateKey, templateKeys } from "./defaults.ts";
import { excerpt, TemplateError } from "./errors.ts";
import { renderTemplate } from "./render.ts";
import { TurnData } from "./turn.ts";

export type PromptInput = {
  /** The agent's own. A key that is left out has its default. */
  templates: Partial<Record<TemplateKey, string>>;
  role: Role;
  /** The template of the turn prompt. The system prompt's follows from the role. */
  key: TemplateKey;
  data: z.input<typeof TurnData>;
};

/** The two prompts of a turn. The key and the data come with a request, so both are checked here. */
export function renderPrompts({ templates, role, key, data }: PromptInput): { system: string; turn: string } {
  if (role === "human")
    throw new QuorateError(
      "invalid_input",
      "A human agent has no prompts. Name the person in the thread instead.",
    );
  const systemKey = `${role}-system` as const;
  const turnKeys = templateKeys.filter((it) => it.startsWith(`${role}-`) && it !== systemKey);
  if (!turnKeys.includes(key)) {
    const message = `The role ${role} has no turn template ${excerpt(key)}. Use ${turnKeys.join(" or ")}.`;
    throw new QuorateError("invalid_input", message);
  }
  const turnData = parse(TurnData, data, "turn data");

  function render(name: TemplateKey): string {
    try {
      return renderTemplate(templates[name] ?? defaultTemplates[name], turnData);
    } catch (cause) {
      if (!(cause instanceof TemplateError)) throw cause;
      throw new QuorateError(cause.code, `The template ${name} failed. ${cause.message}`, { cause });
    }
  }

  return { system: render(systemKey), turn: render(key) };
}
