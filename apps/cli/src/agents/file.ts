import { type Path, readDocument, type SourceDocument } from "@quorate/home/parse/document";
import { nearest, quote } from "@quorate/home/parse/typed";
import { roles, tcbStatuses } from "@quorate/protocol";
import { templateKeys } from "@quorate/templates";
import { z } from "zod";

// Every scalar arrives as text, and a key with nothing after it as empty text.

const isBlank = (value: unknown): boolean => value === "" || value === null;

const text = z.string({
  error: ({ input }) =>
    input === undefined ? "is missing. Add it" : 'must be text. Put it in quotes if it has ": " in it',
});
const word = text.trim().min(1, "has no value. Give it one, or remove the line");
const whole = word.regex(/^\d{1,15}(\.0)?$/, "must be a whole number. Write plain digits").transform(Number);
const fraction = word.regex(/^(\d+\.?\d*|\.\d+)$/, "must be a number. Write it like 0.2").transform(Number);

function oneOf<const Words extends readonly string[]>(words: Words) {
  return word.toLowerCase().pipe(z.enum(words, `is not known. Write one of: ${words.join(", ")}`));
}

/** One item may stand without its brackets. A blank list is empty, so a blank audience is nobody. */
function list<Item extends z.ZodType>(item: Item) {
  return z.preprocess(
    (value) => (isBlank(value) ? [] : Array.isArray(value) ? value : [value]),
    z.array(item),
  );
}

function section<Shape extends z.ZodRawShape>(shape: Shape) {
  const known = Object.keys(shape);
  const error = (issue: { code?: string; keys?: string[] }): string => {
    const [key] = issue.keys ?? [];
    if (key === undefined) return `must be a map. Give it keys from: ${known.join(", ")}`;
    if (/^[\d.]+$/.test(key)) return "follows a comma in a number. Write numbers like 1000 or 1.5";
    return `is not a known key. The nearest is "${nearest(key, known)}"`;
  };
  return z.preprocess((value) => (isBlank(value) ? {} : value), z.strictObject(shape, { error }));
}

export const label = word
  .toLowerCase()
  .regex(
    /^(?!..--)[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/,
    "is not a label. Use up to 63 letters, digits and single inner hyphens, with no dots",
  );

const limits = z.preprocess(
  (value) => (isBlank(value) ? {} : value),
  z.record(
    z.string(),
    z.string("has no amount. Write amounts with no comma, like 1000 or 1.5"),
    "must be a map. Write it like { ETH: 5 }",
  ),
);

const addressBook = z.preprocess(
  (value) => (isBlank(value) ? {} : value),
  z.record(z.string(), word, "must be a map. Write it like { nimbus: 0x… }"),
);

const jsonSchema = z.record(z.string(), z.unknown(), "must be a JSON Schema. Write it like { type: object }");

const Fields = section({
  name: label,
  role: oneOf(roles).default("expert"),
  speaksFor: word.optional(),
  description: text.trim().default(""),
  lobe: word.optional(),
  guidance: text.optional(),
  genesis: list(text).optional(),
  memory: section({
    recent: whole.optional(),
    recentTokens: whole.optional(),
    recall: whole.optional(),
    recallTokens: whole.optional(),
    threshold: fraction.optional(),
    scope: oneOf(["agent", "asker", "session"]).optional(),
  }).optional(),
  memoryFrom: whole.optional(),
  tools: list(word).optional(),
  customTools: list(
    section({
      server: word,
      tool: word,
      description: word,
      input: jsonSchema.optional(),
      output: jsonSchema.optional(),
      verification: oneOf(["rerun", "signed", "unverified"]),
      signer: word.optional(),
    }),
  ).optional(),
  web: list(
    section({
      host: word.toLowerCase(),
      verification: oneOf(["zktls", "refetch"]),
      toleranceBps: whole.optional(),
      notaries: whole.optional(),
      maxBytes: whole.optional(),
      secret: word.optional(),
      header: word.toLowerCase().optional(),
    }),
  ).optional(),
  browser: section({
    hosts: z.preprocess((value) => value ?? "", list(word)),
    attestation: oneOf(["tdx", "none"]).default("tdx"),
    measurements: list(
      section({ mrtd: word, rtmr0: word, rtmr1: word, rtmr2: word, rtmr3: word }),
    ).optional(),
    statuses: list(
      word.pipe(z.enum(tcbStatuses, `is not known. Write any of: ${tcbStatuses.join(", ")}`)),
    ).optional(),
  })
    .refine(
      ({ attestation, measurements = [] }) => attestation === "none" || measurements.length > 0,
      'lists no "measurements" of a TEE. Add them, or write "attestation: none"',
    )
    .optional(),
  purchases: list(section({ host: word.toLowerCase(), maxPrice: word })).optional(),
  decisionSeconds: whole.optional(),
  maxTolerancePercent: word.optional(),
  addressBook: addressBook.optional(),
  rules: section({ payees: list(word).optional(), limits: limits.optional() }).optional(),
  policy: section({
    budgets: list(
      section({
        asset: word,
        perDecision: word.optional(),
        perDay: word.optional(),
        perWeek: word.optional(),
        perMonth: word.optional(),
      }),
    ).default([]),
    payees: list(word).optional(),
    calls: list(section({ target: word, function: word, args: list(z.unknown()).optional() })).default([]),
    approver: word.optional(),
  }).optional(),
  askers: list(word).optional(),
  proposers: list(word).optional(),
  readers: list(word).optional(),
  orchestrators: list(word).optional(),
  peers: list(word).optional(),
  triggers: list(
    section({
      name: label.max(32, "is too long. Use up to 32 characters"),
      schedule: word.optional(),
      timezone: word.optional(),
      contract: word.optional(),
      event: word.optional(),
      where: z.record(z.string(), word, "must be a map. Write it like { to: self }").optional(),
      source: word.optional(),
      ask: word.optional(),
      pay: word.optional(),
      from: word.optional(),
      perDay: whole.optional(),
    }),
  ).optional(),
  templates: section(Object.fromEntries(templateKeys.map((key) => [key, text.optional()]))).optional(),
  public: oneOf(["true", "false"]).optional(),
  a2a: oneOf(["true", "false"]).optional(),
  price: word.optional(),
  executors: list(word).optional(),
  committee: whole.optional(),
});

/** An agent file of the right shape. Its names, addresses and amounts are still as typed. */
export type AgentFile = { fields: z.output<typeof Fields>; source: SourceDocument };

const HUMAN_KEYS = ["name", "role", "description"];

export function readAgentFile(file: string): AgentFile {
  const source = readDocument(file);
  const { data: fields, error } = Fields.safeParse(source.value);
  if (!fields) {
    // A mistyped key also leaves the right one missing, and is the better thing to report.
    const unknown = error.issues.find((issue) => issue.code === "unrecognized_keys");
    const { path, message } = unknown ?? (error.issues[0] as z.core.$ZodIssue);
    const fullPath = [...path, ...(unknown?.keys.slice(0, 1) ?? [])];
    throw source.errorAt(fullPath, `${nameOf(fullPath)} ${message}.`);
  }

  const spare = fields.role === "human" && Object.keys(fields).find((key) => !HUMAN_KEYS.includes(key));
  if (spare) throw source.errorAt([spare], `A human agent has no "${spare}". Remove it, or change the role.`);
  if (fields.role === "clone" && !fields.speaksFor) {
    throw source.errorAt(["role"], 'A clone speaks for a human agent. Name one with "speaksFor".');
  }
  if (fields.role !== "clone" && fields.speaksFor) {
    throw source.errorAt(
      ["speaksFor"],
      'Only a clone speaks for someone. Remove it, or write "role: clone".',
    );
  }
  return { fields, source };
}

export function nameOf(path: Path): string {
  const keys = path.filter((step) => typeof step === "string");
  return keys.length === 0 ? "The file" : quote(keys.join("."));
}
