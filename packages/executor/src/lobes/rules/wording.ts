/** Ends every response, so that nobody takes it for a model's. */
export const BYLINE = "(builtin:rules: no model is involved.)";

export const APPROVED = "Approved";
export const REJECTED = "Rejected";

/**
 * What is worth quoting in one of the agent's earlier responses. This lobe's own answers only repeat
 * other memories or balances that have since moved, so nothing in them is; its verdicts are news.
 */
export function substanceOf(response: string): string {
  if (!response.endsWith(BYLINE)) return response;
  return isVerdict(response) ? response.slice(0, -BYLINE.length).trim() : "";
}

export function isVerdict(response: string): boolean {
  return response.startsWith(APPROVED) || response.startsWith(REJECTED);
}

/** The first few of some sentences, with a count of the rest. */
export function firstOf(sentences: readonly string[], limit: number): string {
  const rest = sentences.length - limit;
  return [...sentences.slice(0, limit), ...(rest > 0 ? [`(And ${rest} more.)`] : [])].join(" ");
}
