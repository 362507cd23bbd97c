export { type Anvil, type AnvilOptions, setBalance, startAnvil } from "./anvil/start.ts";
export { type DeployOptions, deploy } from "./deploy.ts";
export type { Step } from "./steps.ts";
