// Holds a local chain in a process that a test can kill.
import { startAnvil } from "../src/index.ts";

const { rpcUrl, pid } = await startAnvil({ port: 0, stateFile: process.argv[2], heartbeatMs: 20 });
console.log(JSON.stringify({ rpcUrl, pid }));
