// Runs one of TLSNotary's web workers.
import { parentPort, workerData } from "node:worker_threads";
import { installScope } from "./platform.ts";

const scope = installScope({
  postMessage: (message: unknown) => parentPort?.postMessage(message),
  close: () => parentPort?.close(),
});
const { initSync } = await import("tlsn-wasm");
await import(workerData);

parentPort?.on("message", (message: { data: [WebAssembly.Module, WebAssembly.Memory] }) => {
  // Left to itself, the worker would ignore the module that it is sent and fetch a file URL.
  const [module, memory] = message.data;
  initSync({ module, memory });
  scope.dispatchEvent(new MessageEvent("message", { data: message }));
});
