// Between Slack's markup and plain text. Slack acts on whatever stands between < and >, and on nothing else.
import { mentionPattern } from "@quorate/templates";

const MARKUP = /<([^<>|]*)(?:\|([^<>]*))?>/g;
const entities: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

/** The accounts that a message mentions. */
export function usersIn(text: string): string[] {
  return [...new Set([...text.matchAll(/<@([A-Z\d]+)[|>]/g)].map(([, user = ""]) => user))];
}

/** What a person saw as they wrote. `names` holds what to call each account that they mentioned. */
export function fromSlack(text: string, names: ReadonlyMap<string, string> = new Map()): string {
  const plain = text.replace(MARKUP, (_markup, target: string, label?: string) => {
    if (target.startsWith("@")) return names.get(target.slice(1)) ?? target;
    if (target.startsWith("#")) return `#${label || target.slice(1)}`;
    if (target.startsWith("!")) return label ?? `@${target.slice(1)}`;
    // Slack links whatever looks like a domain, as an ENS name does.
    const isAutomatic = [
      `http://${label}`,
      `https://${label}`,
      `mailto:${label}`,
      `tel:${label}`,
      label,
    ].some((it) => it?.toLowerCase() === target.toLowerCase());
    return !label ? target : isAutomatic ? label : `${label} (${target})`;
  });
  return plain.replace(/&(?:amp|lt|gt);/g, (entity) => entities[entity] ?? entity);
}

export function escapeText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** Text in which nothing is markup, but that each paired person is notified where their name first stands. */
export function toSlack(text: string, paired: ReadonlyMap<string, string>): string {
  const waiting = new Map(paired);
  return escapeText(text).replace(mentionPattern([...paired.keys()]), (name) => {
    const user = waiting.get(name.toLowerCase());
    waiting.delete(name.toLowerCase());
    return user ? `${name} (<@${user}>)` : name;
  });
}

/** A section holds 3,000 characters. Slack refuses a message whose sections come to much over 12,000. */
const SECTION_LENGTH = 2_900;
const MAX_SECTIONS = 4;
const CUT = "\n(Cut here. `quorate history` has all of it.)";

/** Splits marked-up text, at the end of a line or a word if it can, and never inside markup or a character. */
export function sectionsOf(text: string): string[] {
  const sections: string[] = [];
  let rest = text.trim();
  while (rest !== "" && sections.length < MAX_SECTIONS) {
    const most = rest.slice(0, SECTION_LENGTH);
    const breaks = [most.lastIndexOf("\n"), most.lastIndexOf(" ")];
    const whole = most.replace(/&\w{0,3}$|<[^>]*$|[\ud800-\udbff]$/, "").length;
    const end = most === rest ? rest.length : (breaks.find((at) => at > SECTION_LENGTH / 2) ?? whole);
    sections.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return rest === "" ? sections : sections.with(-1, sections.at(-1) + CUT);
}
