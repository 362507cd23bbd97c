/** What carries a name on. Scripts that are written with no spaces do not, or nobody could be named in them. */
const PART = String.raw`[[\p{L}\p{M}\p{N}\p{Cf}]--[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}]]`;
const JOINER = String.raw`(?:[.@]|[_\-]{1,8})`;

/** Finds any of some full ENS names where it stands whole, in any letter case and whatever markup is round it. */
export function mentionPattern(names: readonly string[]): RegExp {
  const choice = names.filter(Boolean).map(RegExp.escape).join("|") || "(?!)";
  return new RegExp(`(?<!${PART}${JOINER}?)(?:${choice})(?!${JOINER}?${PART})`, "giv");
}

const MAX_PATTERNS = 1_000;
const patterns = new Map<string, RegExp>();

export function mentions(text: string, name: string): boolean {
  if (patterns.size > MAX_PATTERNS) patterns.clear();
  const pattern = patterns.get(name) ?? mentionPattern([name]);
  patterns.set(name, pattern);
  return text.search(pattern) >= 0;
}

/** What a facilitator writes to end a conversation. */
export const END = ":end:";
