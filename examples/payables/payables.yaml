# docs/guides/owner.md sets this agent to work. Create alice.yaml first: she is its approver.
name: payables
description: Pays suppliers' bills when they are due, and the payroll.
lobe: builtin:rules
guidance: >-
  To pay what is due, read the source invoices with show set to open. Propose in one call every invoice whose due date has
  come, to the address that it gives, and cite it. Leave reminders, credit notes and whatever was cancelled, and say why.
  Approve a run whose lines are each at most 5000 USDC.
tools: [chain_query, decision, read_source, list_messages]
readers: [owner, alice]

addressBook:
  Nimbus: "0x70997970C51812dc3A010C7d01b50e0d17dc79C8"
  Müller: "0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC"
  Acme: "0x90F79bf6EB2c4f870365E785982E1f101E93b906"
  Ana: "0x15d34AAf54267DB7D7c367839AAf71A00a2C6A65"
  Ben: "0x9965507D1a55bcC2695C58ba16FB37d819B0A4dc"

# What the agent approves.
rules:
  limits: { USDC: "5000" }

# What the contract lets run with no signature, even if the agent is fooled.
policy:
  budgets:
    - { asset: USDC, perDecision: "10000", perMonth: "20000" }
  payees: [Nimbus, Müller, Acme, Ana, Ben]
  approver: alice

triggers:
  - { name: mail, source: invoices, ask: Pay what is due. }
  # For the bills that came before their day.
  - { name: daily, schedule: "0 8 * * *", timezone: Europe/Berlin, ask: Pay what is due. }
  - { name: payroll, schedule: "0 9 1 * *", timezone: Europe/Berlin, pay: payroll/staff.csv }
