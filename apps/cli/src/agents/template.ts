export type Answers = {
  name: string;
  /** An `address` may be an ENS name. */
  payees: { name: string; address: string }[];
  budget: { asset: string; key: string; perPeriod: string; perDecision: string } | undefined;
  approver: string | undefined;
};

const text = (value: string): string => JSON.stringify(value);

/** A first agent file: only its listed payees are paid unattended, and only within a budget. */
export function templateOf({ name, payees, budget, approver }: Answers): string {
  const book = payees.map((it) => `  ${text(it.name)}: ${text(it.address)}`);
  const budgets = budget
    ? `budgets:
    - { asset: ${text(budget.asset)}, perDecision: ${text(budget.perDecision)}, ${budget.key}: ${text(budget.perPeriod)} }`
    : `budgets:
    # - { asset: ETH, perDecision: "0.5", perMonth: "1" }`;
  return `# Mint this agent with \`quorate agent create\`. After an edit, run \`quorate agent update\`.
name: ${text(name)}
description: Pays listed payees. # public, on chain

# Names for payees. They are private to the agent's readers, and a change here cancels nothing.
addressBook:
${book.join("\n") || '  # nimbus: "0x…"'}

# What the contract lets run unattended, whatever the agent decides. Anything else waits for the approver.
policy:
  # Each has one of perDay, perWeek and perMonth. A month is 30 days.
  ${budgets}
  payees: [${payees.map((it) => text(it.name)).join(", ")}]
  ${approver ? `approver: ${text(approver)} # a human agent` : "# approver: alice # a human agent; without one, the owner signs"}

# A change to anything below cancels the decisions that are waiting.

# How the agent decides. builtin:rules needs no model. To use one, write openai:MODEL or ollama:MODEL.
lobe: builtin:rules
rules:
  # It rejects a decision above this, so that not even the approver is asked.
  limits: { ${text(budget?.asset ?? "ETH")}: ${text(budget?.perPeriod ?? "1")} }

# What one asker says is never repeated to another.
memory: { scope: asker }

# Only the key that creates the agent may ask, propose and read, until you list others.
# An approver who is no reader sees the amount and the address, but not the payee's name or the reason.
# askers: [owner, alice]
# proposers: [owner, alice]
# readers: [owner, alice]
`;
}
