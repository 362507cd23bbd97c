// Completes the examples of doc comments, and type-checks them as the page shows them.
import { pathOf, withProject } from "./program.ts";
import type { Module } from "./read.ts";

/** What an example may use without declaring it. */
export const SCOPE = `const connection: Connection; // from connect
const account: LocalAccount; // a viem account
const nodes: NodeClient; // from createNodeClient, signing as that account
const agentId: number; // from resolveAgent
const payee: Address;
const USDC: Address; // a token with six decimals`;

const GLOBALS = `import type { Connection, NodeClient } from "quorate/sdk";
import type { Address, LocalAccount } from "viem";
declare global {
${SCOPE}
}`;

/** Each example by the name of its export, with the import of whatever it uses of the SDK. */
export function examplesOf({ values, types }: Module): Map<string, string> {
  const specifiers = new Map([
    ...types.filter((it) => it.isExported).map(({ name }) => [name, `type ${name}`] as const),
    ...values.map(({ name }) => [name, name] as const),
  ]);
  const complete = (example: string): string => {
    const words = new Set(example.replaceAll(/"[^"\n]*"|\/\/.*/g, "").match(/\w+/g));
    const used = [...words]
      .sort((a, b) => a.localeCompare(b, "en"))
      .flatMap((it) => specifiers.get(it) ?? []);
    const gap = example.startsWith("import ") ? "\n" : "\n\n";
    return `import { ${used.join(", ")} } from "quorate/sdk";${gap}${example}`;
  };
  return new Map(values.flatMap(({ name, example }) => (example ? [[name, complete(example)]] : [])));
}

/** The compiler's complaints, each with the name of its example. */
export function checkExamples(examples: Map<string, string>): string[] {
  const fileOf = (name: string): string => `${name}.example.ts`;
  const sources = Object.fromEntries([...examples].map(([name, text]) => [fileOf(name), text]));
  return withProject({ ...sources, "globals.ts": GLOBALS }, ({ program }) =>
    [...examples.keys()].flatMap((name) => {
      const file = pathOf(fileOf(name));
      const faults = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
      return faults.map(({ text }) => `The example of ${name} does not compile: ${text}`);
    }),
  );
}
