// Makes the launcher take this Node for version 20, and find the same binary as its Node 24.
import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const { existsSync } = fs;
const { spawn } = childProcess;

Object.defineProperty(process.versions, "node", { value: "20.0.0" });
Object.defineProperty(process, "execPath", { value: "old-node" });
fs.existsSync = (path) => /conda-node.bin.node$/.test(path) || existsSync(path);
childProcess.spawn = (_node, ...rest) => spawn(process.argv[0], ...rest);
syncBuiltinESMExports();
