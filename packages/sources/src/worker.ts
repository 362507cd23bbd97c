import { parentPort } from "node:worker_threads";
import { extract } from "./formats/extract.ts";

parentPort?.on("message", async ({ name, bytes }: { name: string; bytes: Uint8Array }) => {
  parentPort?.postMessage(await extract({ name, bytes }));
});
