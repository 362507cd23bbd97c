export { type SimulationMethod, simulationMethods } from "./methods.ts";
export { runSimulation, type SimulationRequest, type SimulationRun, simulateAction } from "./simulate.ts";
export { clip, describeAmount, describeAsset, quote } from "./text.ts";
