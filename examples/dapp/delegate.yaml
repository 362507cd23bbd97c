name: delegate
description: Votes on a Governor's proposals.
lobe: openai:gpt-4.1-mini
guidance: >-
  Vote for proposals that fund security work, and against all others.
  To vote, propose a call of "castVote(uint256,uint8)" on the Governor with the proposal's ID, and 1 for or 0 against.
  Approve a proposal that only casts such a vote.
tools: [chain_query, decision]
policy:
  calls:
    - { target: GOVERNOR, function: "castVote(uint256,uint8)" }
triggers:
  - name: votes
    contract: GOVERNOR
    event: >-
      ProposalCreated(uint256 proposalId, address proposer, address[] targets, uint256[] values,
      string[] signatures, bytes[] calldatas, uint256 voteStart, uint256 voteEnd, string description)
    ask: Read this proposal and vote.
