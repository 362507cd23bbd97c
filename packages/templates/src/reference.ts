// The template language as its users need to know it. docs/reference/templates.md is generated from this.
import type { TemplateKey } from "./defaults.ts";
import { functionNames } from "./functions.ts";
import { limits } from "./limits.ts";
import { Message, TeamMember, TurnData } from "./turn.ts";

export const keys: Record<TemplateKey, string> = {
  "facilitator-system": "A facilitator's system prompt",
  "facilitator-default": "A facilitator's turn prompt",
  "facilitator-conclude": "The prompt of its concluding turn",
  "expert-system": "An expert's system prompt",
  "expert-context-not-found": "An expert's turn prompt until it binds a session",
  "expert-context-found": "Its turn prompt from then on",
  "clone-system": "A clone's system prompt",
  "clone-default": "A clone's turn prompt",
};

export const fields = { turn: TurnData.shape, message: Message.shape, member: TeamMember.shape };

export const syntax = {
  Actions:
    "`if`, `else if`, `else`, `with`, `else with`, and `range` over a list, a map or an integer, with `else`, `break` and `continue`",
  Values:
    "Fields, variables (`:=`, `=`, `$`), pipelines, parentheses, and string, raw string, character, integer, float, boolean and `nil` literals",
  Functions: functionNames.map((name) => `\`${name}\``).join(", "),
  Layout: "`{{/* comments */}}`, and the trim markers `{{-` and `-}}`",
  "Not supported": "`define`, `template`, `block`, `call`, `html`, `js`, `urlquery` and complex numbers",
};

export const notes = [
  "The output is Go's for the same data decoded from JSON, with each whole number below 2^53 as an `int`.",
  "A key that a map lacks prints as `<no value>`, so guard it: `{{with .Self.Attributes.description}}{{.}}{{end}}`.",
  '`len`, `index` and `slice` count bytes. To cut text by characters, use `printf "%.80s"`.',
  "`quorate template render FILE --check` checks the syntax and the fields in every branch. An index out of range, or a comparison of text with a number, shows only on rendering.",
];

export const differences: [when: string, go: string, here: string][] = [
  ["`slice .L 0 .N`, with an index straight from a map", "Fails", "Works"],
  ["`%p` of a list or a map", "Prints an address", "Fails"],
  ["An integer literal beyond `int64`", "May pass until it is reached", "Is refused at once"],
  ["Output that is not UTF-8", "Keeps the bytes", "Has U+FFFD for each stray byte"],
  ["`%q` of a character newer than Go's Unicode tables", "Escapes it", "Prints it, if the runtime knows it"],
];

export const maximums = {
  "Characters in a template": limits.sourceLength,
  "Bytes of output, and of any text made on the way": limits.textBytes,
  "Steps in one rendering: each value, write, pass of a loop and 64 bytes handled": limits.steps,
  "Nesting of blocks and parentheses, and of the data": limits.nesting,
  "A `printf` width or precision": limits.width,
};
