export { checkTemplate } from "./check.ts";
export { defaultTemplates, type TemplateKey, templateKeys } from "./defaults.ts";
export { TemplateError } from "./errors.ts";
export { END, mentionPattern, mentions } from "./names.ts";
export { renderPrompts } from "./prompts.ts";
export { renderTemplate } from "./render.ts";
export { formatTranscript, parseTranscript } from "./transcript.ts";
export { TeamMember, TurnData } from "./turn.ts";
