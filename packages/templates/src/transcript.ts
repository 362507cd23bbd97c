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

/** What each message of a transcript says. */
export function contentsOf(transcript: string): string[] {
  return transcript
    .split(/^From .*:\n/m)
    .slice(1)
    .map((quoted) => quoted.replace(/^> /gm, "").trimEnd());
}
