export { LOCAL_CHAIN_ID } from "./anvil/process.ts";
export { type Anvil, type AnvilOptions, setBalance, startAnvil } from "./anvil/start.ts";
export { type ChainDefaults, getChainDefaults, settingsFor } from "./defaults.ts";
export { type DeployEvent, type DeployOptions, deploy } from "./deploy.ts";
export { addPeriphery } from "./periphery.ts";
export { Progress } from "./plan.ts";
