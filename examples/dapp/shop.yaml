name: shop
description: Answers customers, and pays their refunds.
genesis:
  - The shop opens at nine on weekdays.
rules:
  limits: { ETH: "1" }
policy:
  budgets:
    - { asset: ETH, perDecision: "1", perDay: "3" }
