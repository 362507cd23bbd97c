// Flags that several commands take, with their help.
export const port = {
  "--port <n>": "the local network's port, 4780 by default; with 0, every port is a free one",
};
export const key = { "--key <key>": "the decision's key, such as invoice-42" };
export const decision = {
  "--key <key>": "the decision's key, such as invoice-42, or its ID",
  "--proposer <address>": "whose key it is, for an agent that anyone may propose to",
};
export const yes = { "--yes": "go on without asking" };
export const consent = {
  ...decision,
  "--attempt <n>": "the attempt that you saw; any other is refused",
  ...yes,
};
export const keyFile = {
  "--key-file <file>": "a file with the private key to use, in place of a random one",
};
export const config = { "--config <file>": "the node's config; node.yaml in the home by default" };
export const session = { "--session <name>": "the conversation that this belongs to" };
export const retry = { "--retry": "try again a key that was rejected, cancelled or expired" };
export const funder = { "--from <funder>": "pay from this wallet or Safe, under its mandate" };
export const action = {
  "--text <text>": "what to tell the agent about it",
  "--send <amount>": 'a payment, such as "0.5 ETH"',
  "--to <address>": "the payee, by address or by name",
  "--target <address>": "the contract to call",
  "--value <eth>": "native coin, such as ETH, to send with the call",
  "--data <hex>": "the call's data",
  "--call <signature>": 'the function, such as "f(uint256)", followed by its arguments',
  "--allow <amount>": 'what the target may take during the call, such as "100 USDC"',
  "--tolerance <percent>": "how far balances may move from the simulation; 0 by default",
};
export const onChain = {
  "--tip <eth>": "native coin for the executor whose answer is chosen; 0 by default",
  "--deadline <time>": "how long the agent has, up to 30d; 5m by default",
  "--no-wait": "return once the request is on chain",
  ...session,
};
export const team = {
  "--conclude-after <time>": "when the facilitator is made to conclude; 5m by default",
  "--close-after <time>": "when a conversation closes regardless; 10m by default",
  "--turns <n>": "how many turns agents get until a person writes again; 30 by default",
  "--console <url>": "where an approver can sign; the local network's by default",
};
export const challenge = {
  "--user <id>": "the Slack account that must accept it, such as U024BE7LH",
  "--orchestrator <address>": "the Slack app's key; the home's by default",
};
