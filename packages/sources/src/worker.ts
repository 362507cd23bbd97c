import { parentPort } from "node:worker_threads";
import { extract, type File } from "./formats/extract.ts";

async function tableOf({ name, bytes }: File): Promise<object> {
  const { readTable } = await import("./table.ts");
  return readTable(name, bytes).then(
    (rows) => ({ rows }),
    (error: Error) => ({ fault: error.message }),
  );
}

parentPort?.on("message", async ({ file, as }: { file: File; as: "text" | "table" }) => {
  parentPort?.postMessage(await (as === "text" ? extract(file) : tableOf(file)));
});
