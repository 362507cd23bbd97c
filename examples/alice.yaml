# A person on chain. Whoever holds this agent's NFT signs what a treasury may not do alone.
name: alice
role: human
description: Signs payments above the treasury's limit.
