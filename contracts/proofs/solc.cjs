#!/usr/bin/env node
// npm's compiler, as the command that forge expects.
const { readFileSync } = require("node:fs");
const solc = require("solc");

console.log(
  process.argv.includes("--version") ? `Version: ${solc.version()}` : solc.compile(readFileSync(0, "utf8")),
);
