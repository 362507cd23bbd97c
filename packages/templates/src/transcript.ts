import type { TurnData } from "./turn.ts";

// The text of a turn's request, which memory keeps. Each line that someone wrote is marked, so none of them
// can pass for the start of another author's message.

const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;

export function formatTranscript(messages: TurnData["Messages"]): string {
  return messages
    .flatMap(({ Author, Content }) => [
      `From ${Author.EnsDomain || JSON.stringify(Author.Name)}:`,
      ...Content.split(LINE_BREAK).map((line) => `> ${line}`),
    ])
    .join("\n");
}

/** The messages of a transcript. A guest's name keeps its quotes. */
export function parseTranscript(text: string): { author: string; content: string }[] {
  return [...text.matchAll(/^From ([^\n]*):((?:\n>[^\n]*)+)/gm)].map(([, author = "", quoted = ""]) => ({
    author,
    content: quoted.replace(/\n> ?/g, "\n").slice(1),
  }));
}
