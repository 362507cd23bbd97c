import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { quote } from "@quorate/home/parse/typed";
import type { ModelsConfig } from "@quorate/home/settings/models";
import { Definition, invalidInput } from "@quorate/protocol";
import type { AgentFile } from "../agents/file.ts";

export const RULES_LOBE = "builtin:rules";

/** Reads `--lobe`. Whoever types it is the operator, so for this run it allows the local model that it names. */
export function chooseLobe(typed: string, models: ModelsConfig): { lobe: string; models: ModelsConfig } {
  const name = /^local:(.+)$/.exec(typed)?.[1];
  const folder = name && existsSync(join(name, "config.json")) ? resolve(name) : undefined;
  const lobe = folder ? `local:${folder}` : typed;
  if (
    !Definition.shape.lobe.safeParse(lobe).success ||
    (lobe.startsWith("builtin:") && lobe !== RULES_LOBE)
  ) {
    throw invalidInput(
      `${quote(lobe)} is not a lobe. Write one such as openai:MODEL or ollama:MODEL, with no spaces.`,
    );
  }
  const { folders, downloads } = models.local;
  const local = folder
    ? { folders: [...folders, folder], downloads }
    : { folders, downloads: name ? [...downloads, name] : downloads };
  return { lobe, models: { ...models, local } };
}

/** Gives the tour's agent another lobe. A model does not read `rules`, so it is told them in words. */
export function giveLobe({ fields }: AgentFile, lobe: string): void {
  fields.lobe = lobe;
  if (lobe === RULES_LOBE) return;
  const { payees = [], limits = {} } = fields.rules ?? {};
  const amounts = Object.entries(limits).map(([asset, amount]) => `${amount} ${asset}`);
  const known = `You know only ${[payees].flat().join(" and ")}, and may pay up to ${amounts.join(" or ")} at a time.`;
  fields.guidance = `${fields.guidance ?? ""} ${known}`.trim();
}
