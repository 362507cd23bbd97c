import { type Path, readDocument, type SourceDocument } from "@quorate/home/parse/document";
import { nearest, quote } from "@quorate/home/parse/typed";
import { roles, tcbStatuses } from "@quorate/protocol";
import { templateKeys } from "@quorate/templates";
import { keys as templateUses } from "@quorate/templates/reference";
import { z } from "zod";

// Every scalar arrives as text, and a key with nothing after it as empty text. `meta` says what such text must
// spell. It and the descriptions are for the reference and for editors, which get their limits from `Definition`.

const isBlank = (value: unknown): boolean => value === "" || value === null;

const text = z.string({
  error: ({ input }) =>
    input === undefined ? "is missing. Add it" : 'must be text. Put it in quotes if it has ": " in it',
});
const word = text.trim().min(1, "has no value. Give it one, or remove the line");
const whole = word
  .regex(/^\d{1,15}(\.0)?$/, "must be a whole number. Write plain digits")
  .transform(Number)
  .meta({ type: "integer" });
const fraction = word
  .regex(/^(\d+\.?\d*|\.\d+)$/, "must be a number. Write it like 0.2")
  .transform(Number)
  .meta({ type: "number" });

function oneOf<const Words extends readonly string[]>(words: Words) {
  return word
    .toLowerCase()
    .pipe(z.enum(words, `is not known. Write one of: ${words.join(", ")}`))
    .meta({ enum: words });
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

/**
 * An agent file says how an agent thinks, who may use it and what its account may spend. `quorate agent new NAME`
 * writes a first one, `quorate agent create FILE` mints the agent, and `quorate agent update FILE` brings it into
 * line with a changed file.
 *
 * `name`, `role`, `description`, `speaksFor` and `committee` are on chain, and so is the policy. All else but
 * `addressBook` is the definition. The chain holds a salted hash of that, and the committee keeps the text.
 * Changing the definition starts a new epoch, which cancels the agent's unexecuted decisions.
 *
 * - The file is YAML or JSON, in UTF-8, or in UTF-16 with a byte-order mark.
 * - An address or an amount means the same with or without quotes, and is written as on the command line.
 * - A list of one needs no brackets. A list that is blank or `null` is empty, so a blank `payees:` means nobody.
 * - On `update`, a key that was removed goes back to its default.
 * - The whole file is checked before the first transaction, and a fault is reported with its line.
 *
 * With this file, 0.5 ETH to the supplier runs at once, 2 ETH waits for alice's signature, and 6 ETH is rejected.
 *
 * @example
 * name: treasury
 * role: expert
 * description: Pays approved suppliers.
 * lobe: builtin:rules
 * guidance: Pay suppliers that you know, and refuse everything else.
 * genesis:
 *   - The supplier is paid on the first of the month.
 * memory: { recent: 10, recentTokens: 2000 }
 * tools: [chain_query, decision]
 * rules: # what builtin:rules approves
 *   payees: ["0x70997970C51812dc3A010C7d01b50e0d17dc79C8"]
 *   limits: { ETH: "5" }
 * policy: # what the contract lets run unattended
 *   budgets:
 *     - { asset: ETH, perDecision: "1", perDay: "3" }
 *   payees: anyone
 *   calls: []
 *   approver: alice # a human agent, created beforehand
 */
export const Fields = section({
  name: label.describe(
    "The agent's label under the network's parent name: up to 63 letters, digits and single inner hyphens. It is public, and stored in lower case.",
  ),
  role: oneOf(roles)
    .default("expert")
    .describe("It is public, and fixed at mint. A human agent has only `name`, `role` and `description`."),
  speaksFor: word
    .optional()
    .describe(
      "A clone's human agent. It is fixed at mint, which the key that holds the human agent must send.",
    ),
  description: text.trim().default("").describe("What the agent is for. It is public."),
  lobe: word
    .optional()
    .describe(
      "What thinks, as a URI. `builtin:rules` uses no model. The others are `openai:MODEL`, `anthropic:MODEL`, `google:MODEL`, `openrouter:ORG/MODEL`, `ollama:MODEL`, `local:MODEL`, and `NAME:MODEL` for a provider that the executors have set up.",
    ),
  guidance: text
    .optional()
    .describe("Standing instructions for the lobe. `builtin:rules` does not read them."),
  genesis: list(text).optional().describe("What the agent knows from the start."),
  memory: section({
    recent: whole.optional().describe("Short-term memory: the most interactions of the session."),
    recentTokens: whole.optional().describe("The most tokens that those may take."),
    recall: whole.optional().describe("Long-term memory: the most items recalled."),
    recallTokens: whole.optional().describe("The most tokens that those may take."),
    threshold: fraction.optional().describe("How relevant an item must be to be recalled."),
    scope: oneOf(["agent", "asker", "session"])
      .optional()
      .describe(
        "Whose interactions a request may recall. A clone's is always `session`, and a `price` makes it `asker`.",
      ),
  })
    .optional()
    .describe("What the lobe is given of the agent's past. A token is counted as four bytes."),
  memoryFrom: whole
    .optional()
    .describe(
      "The first interaction that memory reaches. Raise it to go on after older records were lost. The check for repeated payments then sees none before it.",
    ),
  tools: list(word)
    .optional()
    .describe(
      "Any of `chain_query`, `decision`, `ask`, `web`, `browser`, `read_authorized_message`, `read_source` and `list_messages`. Without `decision`, the agent cannot take proposals.",
    ),
  customTools: list(
    section({
      server: word.describe(
        "The operator's name for the server: up to 24 small letters, digits and hyphens.",
      ),
      tool: word.describe("The server's name for the tool. With `server`, it has at most 62 characters."),
      description: word.describe("What the lobe is told. It never sees the server's own description."),
      input: jsonSchema
        .optional()
        .describe(
          "A JSON Schema of an object, of up to 8,192 characters. Without it, the tool takes no arguments.",
        ),
      output: jsonSchema
        .optional()
        .describe(
          "The same, for `structuredContent`, or else for the result's text read as JSON. Without it, the output is `{ text }`.",
        ),
      verification: oneOf(["rerun", "signed", "unverified"]).describe(
        "With `rerun`, a committer calls its own server and compares. With `signed`, it checks a signature. With `unverified`, it checks only that the result fits `output`, and an approval that follows waits for the approver.",
      ),
      signer: word
        .optional()
        .describe("The address that signs a `signed` tool's answers. Such a tool needs `output` too."),
    }),
  )
    .optional()
    .describe("Tools of MCP servers that the executors have set up. The lobe calls each `SERVER__TOOL`."),
  web: list(
    section({
      host: word
        .toLowerCase()
        .describe("An exact name, with its port unless that is 443. There are no wildcards."),
      verification: oneOf(["zktls", "refetch"]).describe(
        "With `refetch`, a committer fetches again and compares. With `zktls`, it checks a notary's signed claim.",
      ),
      toleranceBps: whole
        .optional()
        .describe(
          "How far a number may be from a committer's own reading, or from another notary's, in hundredths of a percent. By default it is 0.",
        ),
      notaries: whole
        .optional()
        .describe("For `zktls`: how many committers must each witness a session. By default it is 1."),
      maxBytes: whole
        .optional()
        .describe("For `zktls`: the largest response, with its headers. By default it is 4096."),
      secret: word.optional().describe("For `zktls`: the name of a secret in each executor's config."),
      header: word
        .toLowerCase()
        .optional()
        .describe(
          "The header that carries the secret. Its name must contain `auth`, `key`, `token`, `secret` or `cookie`. By default it is `authorization`.",
        ),
    }),
  )
    .optional()
    .describe("The hosts that the `web` tool may read. `tools` must also list `web`."),
  browser: section({
    hosts: z
      .preprocess((value) => value ?? "", list(word))
      .describe(
        "HTTPS hosts, each with an optional port and no wildcard. Plain HTTP is only for `http://localhost:PORT` and `http://127.0.0.1:PORT`.",
      ),
    attestation: oneOf(["tdx", "none"])
      .default("tdx")
      .describe(
        "With `none`, the record says so, and whatever the same run approves or proposes waits for the approver.",
      ),
    measurements: list(
      section({
        mrtd: word.describe("The firmware's measurement."),
        rtmr0: word.describe("Runtime measurement register 0."),
        rtmr1: word.describe("Runtime measurement register 1."),
        rtmr2: word.describe("Runtime measurement register 2."),
        rtmr3: word.describe("Runtime measurement register 3."),
      }),
    )
      .optional()
      .describe("The images that may run the browser, which `tdx` needs. Each register is 48 bytes of hex."),
    statuses: list(
      word
        .pipe(z.enum(tcbStatuses, `is not known. Write any of: ${tcbStatuses.join(", ")}`))
        .meta({ enum: tcbStatuses }),
    )
      .optional()
      .describe("For `tdx`: the patch statuses from Intel to accept."),
  })
    .refine(
      ({ attestation, measurements = [] }) => attestation === "none" || measurements.length > 0,
      'lists no "measurements" of a TEE. Add them, or write "attestation: none"',
    )
    .optional()
    .describe(
      "What the `browser` tool may open. `tools` must also list `browser`, and the agent must have exactly one executor.",
    ),
  purchases: list(
    section({
      host: word.toLowerCase().describe("An exact name, with its port unless that is 443."),
      maxPrice: word.describe(
        'The most for one purchase, such as "0.05 USDC". The token needs EIP-3009, and a budget in `policy`.',
      ),
    }),
  )
    .optional()
    .describe("The hosts that the agent may pay over x402. `tools` must have `decision`."),
  decisionSeconds: whole
    .optional()
    .describe("How long an approved decision can still be executed. The default is 7 days."),
  maxTolerancePercent: word
    .optional()
    .describe(
      "The most that the lobe may let balances move from the simulation, as a percentage up to 100. By default it is 0.",
    ),
  addressBook: addressBook
    .optional()
    .describe(
      "Up to 1,000 payees' names, each with an address or a full ENS name. The names serve in both lists of `payees`, and in commands. Changing it cancels nothing.",
    ),
  rules: section({
    payees: list(word).optional().describe("Whom it will pay: `anyone`, or a list of addresses and names."),
    limits: limits
      .optional()
      .describe(
        "The most of each asset that it approves in one decision, such as `{ ETH: 5 }`. An asset with no limit may not leave.",
      ),
  })
    .optional()
    .describe("What `builtin:rules` approves. Without it, that lobe rejects every proposal."),
  policy: section({
    budgets: list(
      section({
        asset: word.describe("A symbol, such as `ETH` or `USDC`, or a token's address."),
        perDecision: word
          .optional()
          .describe("The most in one decision, in whole tokens. By default it is the period's limit."),
        perDay: word.optional().describe("The most in a day, in whole tokens."),
        perWeek: word.optional().describe("The most in 7 days."),
        perMonth: word.optional().describe("The most in 30 days."),
      }),
    )
      .default([])
      .describe(
        "Up to 16 budgets, one for each asset. Each has one of `perDay`, `perWeek` and `perMonth`. Limits are inclusive. A period starts at the first spend after the last one ended, and not by the calendar. After a change, what was spent stays spent, and a period that has started keeps its end.",
      ),
    payees: list(word)
      .optional()
      .describe("Who may be paid unattended: a list of addresses and names, or by default `anyone`."),
    calls: list(
      section({
        target: word.describe("The contract, by address or ENS name."),
        function: word.describe(
          "Its signature, such as `withdraw(uint256,address)`, or a selector if there are no `args`.",
        ),
        args: list(z.unknown())
          .optional()
          .describe(
            "One item for each parameter: `any`, `self` for the agent's account, `payee` for one of the listed `payees`, an exact value, or a list of these for a tuple or an array. Numbers are in base units. Committers enforce this, and the contract does not.",
          ),
      }),
    )
      .default([])
      .describe(
        "The calls that may run unattended. List a function again to allow another set of arguments.",
      ),
    approver: word
      .optional()
      .describe(
        "The human agent whose holder signs what waits. A clone can name only its own human. By default the owner signs.",
      ),
  })
    .optional()
    .describe(
      "What the contract lets run unattended, whatever the agent decides. Any other approved action waits for the approver. Without a policy, every action waits for the owner. Changing it cancels nothing, unless `args` change.",
    ),
  askers: list(word)
    .optional()
    .describe(
      "Who may ask: `anyone`, or a list of addresses, keys' names and agents' names. An agent's name means its account. A key of the same name comes first, so write the agent's in full. By default it is the key that signs the command.",
    ),
  proposers: list(word)
    .optional()
    .describe("Who may propose, written as `askers` is, and with the same default."),
  readers: list(word)
    .optional()
    .describe("Who may read the history, written as `askers` is, and with the same default."),
  orchestrators: list(word)
    .optional()
    .describe(
      "The keys that may send a team's turns. By default they are the home's, and a public agent has none.",
    ),
  peers: list(word)
    .optional()
    .describe("The agents that the `ask` tool may reach. `tools` must also list `ask`."),
  triggers: list(
    section({
      name: label
        .max(32, "is too long. Use up to 32 characters")
        .describe("Letters, digits and inner hyphens. A renamed trigger is a new one."),
      schedule: word
        .optional()
        .describe(
          "Minute, hour, day, month and weekday, as in cron. `L` is a month's last day, and `FRI#2` its second Friday. Or `@hourly`, `@daily`, `@weekly`, `@monthly` or `@yearly`.",
        ),
      timezone: word
        .optional()
        .describe(
          "The schedule's time zone, as an IANA name such as `Europe/Berlin`. By default it is `UTC`.",
        ),
      contract: word.optional().describe("What emits the event: an address, a name or a token's symbol."),
      event: word
        .optional()
        .describe("The event as Solidity declares it, with `indexed` and the arguments' names."),
      where: z
        .record(z.string(), word, "must be a map. Write it like { to: self }")
        .optional()
        .describe(
          "The value that an indexed argument must have, by its name. `self` is the agent's account.",
        ),
      source: word
        .optional()
        .describe("The ID of a source whose grant covers the owner. Each new message fires the trigger."),
      ask: word.optional().describe("What the agent should do, in the owner's words."),
      pay: word
        .optional()
        .describe("A CSV or XLSX file in a source, such as `payroll/staff.csv`, to pay on a `schedule`."),
      from: word
        .optional()
        .describe("With `pay`, the funder whose mandate pays. By default the agent's account pays."),
      perDay: whole
        .optional()
        .describe("The most requests in any 24 hours. By default it is 100, and 1440 for a schedule."),
    }),
  )
    .optional()
    .describe(
      "Requests that the agent makes by itself, for its owner. Each has one of `schedule`, `event` and `source`, and one of `ask` and `pay`.",
    ),
  templates: section(
    Object.fromEntries(templateKeys.map((key) => [key, text.optional().describe(`${templateUses[key]}.`)])),
  )
    .optional()
    .describe(
      "Go templates for a team's turns, in place of the defaults. An agent may set only those of its role.",
    ),
  public: oneOf(["true", "false"])
    .optional()
    .describe("With `true`, the definition and every record go on chain, for good."),
  a2a: oneOf(["true", "false"]).optional().describe("With `true`, anyone may see the agent's A2A card."),
  price: word
    .optional()
    .describe(
      'What a stranger pays for an answer, such as "0.01 USDC", in a token that has EIP-3009. It also shows the card. It is refused for a clone, a public agent, `readers: anyone`, and any `memory.scope` but `asker`.',
    ),
  executors: list(word)
    .optional()
    .describe("The executors, by address or by key's name. By default they are the home's."),
  committee: whole
    .optional()
    .describe(
      "The ID of the committee that keeps the agent's history. By default it is the home's. `agent update` does not change it, and `agent move` does.",
    ),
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
