// Reads a contract's ABI and NatSpec from what Hardhat has built. The AST is in its build info already.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Abi } from "viem";

const ARTIFACTS = fileURLToPath(new URL("artifacts", import.meta.resolve("@quorate/contracts/package.json")));

/** The parts of solc's AST that the page needs. */
type AstNode = {
  id: number;
  nodeType: string;
  name: string;
  /** `offset:length:file`, in bytes. */
  src: string;
  canonicalName?: string;
  documentation?: { text: string };
  functionSelector?: string;
  visibility?: string;
  abstract?: boolean;
  linearizedBaseContracts?: number[];
  nodes?: AstNode[];
};

/** `owner` is the contract that declares it. `isOurs` is false for a dependency's, such as OpenZeppelin's. */
export type Declaration = AstNode & { owner: string; isOurs: boolean; natspec: string; source(): string };

export type Contract = {
  self: Declaration;
  abi: Abi;
  /** Its own and then those that it inherits, nearest first. */
  members: Declaration[];
  /** Everything that was compiled with it. */
  compiled: Declaration[];
};

/** NatSpec as a paragraph. A title comes first, as a sentence. */
export function proseOf(natspec: string): string {
  return natspec
    .replace(/@title (.*)/, "$1.")
    .replaceAll(/@inheritdoc \w+|@notice|@dev/g, "")
    .replaceAll(/@param (\w+)/g, "`$1`:")
    .replaceAll(/@return\b/g, "Returns:")
    .replaceAll(/\s+/g, " ")
    .trim();
}

const readJson = (path: string) => JSON.parse(readFileSync(join(ARTIFACTS, path), "utf8"));

function readBuild(id: string): Declaration[] {
  const texts: Record<string, { content: string }> = readJson(`build-info/${id}.json`).input.sources;
  const sources: Record<string, { ast: AstNode }> = readJson(`build-info/${id}.output.json`).output.sources;
  return Object.entries(sources).flatMap(([path, { ast }]) =>
    (ast.nodes ?? []).flatMap((top) =>
      [top, ...(top.nodes ?? [])].map((node) => {
        const [offset = 0, length = 0] = node.src.split(":").map(Number);
        return {
          ...node,
          owner: top.name,
          isOurs: path.startsWith("project/"),
          natspec: proseOf(node.documentation?.text ?? ""),
          source: () => Buffer.from(texts[path]?.content ?? "").toString("utf8", offset, offset + length),
        };
      }),
    ),
  );
}

/** The contracts that are named as their files, such as `src/Decisions.sol`. */
export function readContracts(files: readonly string[]): Contract[] {
  const builds = new Map<string, Declaration[]>();
  return files.map((file) => {
    const name = basename(file, ".sol");
    const { abi, buildInfoId } = readJson(`${file}/${name}.json`);
    const compiled = builds.get(buildInfoId) ?? readBuild(buildInfoId);
    builds.set(buildInfoId, compiled);
    const byId = new Map(compiled.map((it) => [it.id, it]));
    const self = compiled.find((it) => it.nodeType === "ContractDefinition" && it.name === name);
    if (!self) throw new Error(`${name} is not in its build info. Run \`npm run build\`.`);
    const members = (self.linearizedBaseContracts ?? [])
      .flatMap((id) => byId.get(id)?.nodes ?? [])
      .flatMap(({ id }) => byId.get(id) ?? []);
    return { self, abi, members, compiled };
  });
}
