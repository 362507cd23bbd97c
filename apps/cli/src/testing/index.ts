export { formOperators, type NodeProcess, type Operator, type Operators } from "./operators.ts";
export { type Running, spawnQuorate } from "./process.ts";
