export { resolveName } from "./resolve.ts";
export { getAgentText, setAgentTextTransaction } from "./text.ts";
