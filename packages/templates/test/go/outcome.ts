import { renderTemplate, TemplateError } from "../../src/index.ts";
import { data } from "./data.ts";

export const OVER_LIMIT = Symbol("over a limit that Go does not have");

/** A template's output, or `null` if it is refused, as the oracle reports it. */
export function outcomeOf(template) {
  try {
    return renderTemplate(template, data);
  } catch (error) {
    if (error instanceof TemplateError) return error.code === "too_large" ? OVER_LIMIT : null;
    throw error;
  }
}
