# Create alice.yaml first: she is this agent's approver.
name: treasury
role: expert
description: Pays approved suppliers.
lobe: builtin:rules
guidance: Pay suppliers that you know, and refuse everything else.
genesis:
  - The supplier is paid on the first of the month.
tools: [chain_query, decision, read_authorized_message, list_messages]
readers: [owner, alice] # so that she sees why a payment waits

# What the agent approves.
rules:
  payees: ["0x70997970C51812dc3A010C7d01b50e0d17dc79C8"]
  limits: { ETH: "5", USDC: "5000" }

# What the contract lets run with no person's signature, even if the agent is fooled.
policy:
  budgets:
    - { asset: ETH, perDecision: "1", perDay: "3" }
    - { asset: USDC, perDecision: "1000", perDay: "3000" }
  payees: anyone
  approver: alice
