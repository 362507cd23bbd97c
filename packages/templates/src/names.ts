import { createCache, memo } from "@quorate/protocol";

/** Characters that continue a name. Scripts written without spaces do not, or nobody could be named in them. */
const PART = String.raw`[[\p{L}\p{M}\p{N}\p{Cf}]--[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}]]`;
const JOINER = String.raw`(?:[.@]|[_\-]{1,8})`;

/** Finds any of some full ENS names where it stands whole, in any letter case and whatever markup is round it. */
export function mentionPattern(names: readonly string[]): RegExp {
  const choice = names.filter(Boolean).map(RegExp.escape).join("|") || "(?!)";
  return new RegExp(`(?<!${PART}${JOINER}?)(?:${choice})(?!${JOINER}?${PART})`, "giv");
}

const patterns = createCache<RegExp>(1_000);

export function mentions(text: string, name: string): boolean {
  return text.search(memo(patterns, name, () => mentionPattern([name]))) >= 0;
}

/** What a facilitator writes to end a conversation. */
export const END = ":end:";
