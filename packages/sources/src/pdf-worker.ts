import { parentPort, workerData } from "node:worker_threads";
import { extractText, getDocumentProxy } from "unpdf";

// At any higher verbosity the parser prints warnings that quote the document.
const document = await getDocumentProxy(workerData as Uint8Array, { verbosity: 0 });
parentPort?.postMessage((await extractText(document)).text.join("\n\n"));
