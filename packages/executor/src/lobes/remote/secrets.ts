const HIDDEN = "[key]";

/** Anything shorter is a placeholder such as `ollama`, and may be a word that a model means to write. */
const MIN_SECRET_LENGTH = 8;

/** A model's own text or arguments, without the key. */
export function withoutKey(text: string, key: string | undefined): string {
  return key && key.length >= MIN_SECRET_LENGTH ? text.replaceAll(key, HIDDEN) : text;
}

/** An error's text, without the key, a piece of it, or the masked form that providers quote. */
export function withoutTraceOfKey(text: string, key: string | undefined): string {
  if (!key) return text;
  const isTrace = (word: string): boolean =>
    /\*{3}|\w\.{3}\w/.test(word) ||
    word.split(".").some((piece) => piece.length >= MIN_SECRET_LENGTH && key.includes(piece));
  return text
    .replaceAll(key, HIDDEN)
    .replaceAll(encodeURIComponent(key), HIDDEN)
    .replace(/[\w*.-]+/g, (word) => (isTrace(word) ? HIDDEN : word));
}
