# Create finance-lead.yaml and colleague.yaml first. The key that holds finance-lead gives the consent.
name: finance-clone
role: clone
speaksFor: finance-lead
description: Pays invoices for the finance lead.
lobe: builtin:rules
guidance: >
  Pay the invoices that colleagues bring you, with the invoice's number as the reference.
  Call in the finance lead when you are unsure.
genesis:
  - Invoices up to 5000 EURC are paid at once. Larger ones need the finance lead's signature.
tools: [chain_query, decision]

# Whose words may start a payment.
proposers: [colleague, finance-lead]

# What builtin:rules approves. A model goes by the guidance instead.
rules:
  limits: { EURC: "100000" }

# What the contract lets run without her, whatever the lobe says. A clone's approver is always its person.
policy:
  budgets:
    - { asset: EURC, perDecision: "5000", perDay: "20000" }
  payees: anyone
