export { type SimulationRequest, simulateAction } from "./simulate.ts";
