// docs/reference/contracts.md, from the ABIs, the NatSpec and the notices that stand beside released contracts.
import { errorNotices, eventNotices, unannounced } from "@quorate/contracts/notices";
import { decisionStatuses, describeHold, holds, requestOutcomes, roles } from "@quorate/protocol";
import { fixOfRevert } from "@quorate/sdk/internal";
import { type AbiFunction, type AbiParameter, toFunctionSelector } from "viem";
import type { Files } from "../folder.ts";
import { anchor, blocks, code, codeBlock, escapeText, page, table } from "../markdown.ts";
import { type Contract, type Declaration, readContracts } from "./build.ts";

const FILES = [
  "src/AgentRegistry.sol",
  "src/AgentAccount.sol",
  "src/Committees.sol",
  "src/InteractionLedger.sol",
  "src/Decisions.sol",
  "src/SourceGrants.sol",
  "src/AgentResolver.sol",
  "src/RegistrationFile.sol",
  "src/periphery/Runs.sol",
  "src/periphery/Mandates.sol",
  "src/periphery/Purchases.sol",
  "src/periphery/Purse.sol",
  "src/AgentClient.sol",
  "erc6551/ERC6551Registry.sol",
];

/** The SDK's name for each value of an enum that an event carries. */
const sdkNames: Record<string, readonly (string | undefined)[]> = {
  "IAgentRegistry.Role": roles,
  "IDecisions.Status": [undefined, ...decisionStatuses],
  "IInteractionLedger.Outcome": [undefined, ...requestOutcomes],
  "IPolicies.Hold": holds,
};

type Parameter = AbiParameter & { indexed?: boolean | undefined };

const link = (heading: string): string => `[${heading}](${anchor(heading)})`;

function listOf(parameters: readonly Parameter[]): string {
  const one = ({ internalType, type, indexed, name }: Parameter): string => {
    const short = (internalType ?? type).replaceAll(/^(struct|enum|contract) (\w+\.)?| payable$/g, "");
    return [short, indexed && "indexed", name].filter(Boolean).join(" ");
  };
  return parameters.map(one).join(", ");
}

function signatureOf({ name, inputs, outputs, stateMutability }: AbiFunction): string {
  const mutability = stateMutability === "nonpayable" ? "" : ` ${stateMutability}`;
  return `${name}(${listOf(inputs)})${mutability}${outputs.length > 0 ? ` returns (${listOf(outputs)})` : ""}`;
}

function functionRows({ self, abi, members }: Contract): string[][] {
  const external = abi
    .filter((item) => item.type === "function")
    .map((item) => {
      const declared = members.filter((it) => `0x${it.functionSelector}` === toFunctionSelector(item));
      const own = declared.find((it) => it.isOurs && it.natspec);
      const standard = declared.findLast((it) => !it.isOurs);
      if (!own && !standard) throw new Error(`${self.name}.${item.name} has no NatSpec.`);
      const rank =
        Number(!own) * 2 + Number(item.stateMutability === "view" || item.stateMutability === "pure");
      return {
        rank,
        row: [code(signatureOf(item)), own ? escapeText(own.natspec) : `As in \`${standard?.owner}\`.`],
      };
    });
  // What an abstract contract offers to one that inherits it.
  const internal = members
    .filter(
      (it) =>
        self.abstract && it.nodeType === "FunctionDefinition" && it.visibility === "internal" && it.natspec,
    )
    .map((it) => [
      code(
        it
          .source()
          .replaceAll(/^function |\s*\{.*/gs, "")
          .replaceAll(/\s+/g, " "),
      ),
      escapeText(it.natspec),
    ]);
  return [...internal, ...external.sort((a, b) => a.rank - b.rank).map(({ row }) => row)];
}

/** The notice of an event or an error, and then its own NatSpec. */
export function meaningOf(
  name: string,
  notices: Record<string, string>,
  members: readonly Declaration[],
): string {
  const natspec = members.find(
    (it) => it.isOurs && it.name === name && /^(Event|Error)/.test(it.nodeType),
  )?.natspec;
  const meaning = [notices[name], natspec].filter(Boolean).join(" ");
  if (!meaning) throw new Error(`${name} has no NatSpec, and no entry in contracts/notices.ts.`);
  return escapeText(meaning);
}

/** The structs and enums that a contract's ABI holds, at any depth. */
function typesOf({ abi, compiled }: Contract): Declaration[] {
  const names = new Set(JSON.stringify(abi).match(/(?<="internalType":"(struct|enum) )[\w.]+/g));
  return [...names].sort().flatMap((name) => compiled.find((it) => it.canonicalName === name) ?? []);
}

const headingOf = ({ nodeType, canonicalName }: Declaration): string =>
  `${nodeType === "EnumDefinition" ? "enum" : "struct"} ${canonicalName}`;

function renderContract(contract: Contract, file = ""): string {
  const { self, abi, members } = contract;
  const events = abi
    .filter((item) => item.type === "event")
    .map(({ name, inputs }) => [code(`${name}(${listOf(inputs)})`), meaningOf(name, eventNotices, members)]);
  const types = typesOf(contract).map((it) => `[${code(it.name)}](${anchor(headingOf(it))})`);
  return blocks(
    `## ${self.name}`,
    self.isOurs ? `${escapeText(self.natspec)} [Source](../../contracts/${file}).` : `From ${code(file)}.`,
    table(["Function", "What it does"], functionRows(contract)),
    table(["Event", "When"], events),
    types.length > 0 && `Types: ${types.join(", ")}`,
  );
}

function renderErrors(contracts: readonly Contract[]): string {
  const all = contracts.flatMap(({ self, abi, members }) =>
    abi.filter((item) => item.type === "error").map((item) => ({ ...item, contract: self.name, members })),
  );
  const rows = [...Map.groupBy(all, ({ name, inputs }) => `${name}(${listOf(inputs)})`)]
    .sort(([a], [b]) => a.localeCompare(b, "en"))
    .flatMap(([signature, uses]) =>
      uses.slice(0, 1).map(({ name, inputs, members }) => {
        const fix = fixOfRevert(
          name,
          inputs.map((it) => code(it.name ?? "")),
        );
        return [
          code(signature),
          uses.map((it) => it.contract).join(", "),
          meaningOf(name, errorNotices, members),
          fix ? `${escapeText(fix)}.` : "",
        ];
      }),
    );
  return table(["Error", "In", "Cause", "What to do"], rows);
}

function enumRows({ canonicalName = "", source }: Declaration): string[][] {
  const members = source()
    .replaceAll(/^[^{]*\{|\}$/g, "")
    .matchAll(/((?:\/\/.*\s+)*)(\w+)/g);
  return [...members].map(([, comment = "", name = ""], value) => {
    const inSdk = sdkNames[canonicalName]?.[value];
    const hold = canonicalName === "IPolicies.Hold" ? holds[value] : undefined;
    const meaning = hold
      ? `${describeHold(hold).replace(/^./, (it) => it.toUpperCase())}.`
      : comment.replaceAll("//", "").trim();
    return [String(value), code(name), inSdk ? code(inSdk) : "", escapeText(meaning)];
  });
}

function renderType(type: Declaration): string {
  const isEnum = type.nodeType === "EnumDefinition";
  // A struct of a contract is indented in its file.
  const source = type.owner === type.name ? type.source() : type.source().replaceAll("\n    ", "\n");
  return blocks(
    `### ${headingOf(type)}`,
    escapeText(type.natspec),
    isEnum
      ? table(["Value", "Name", "In the SDK", "Meaning"], enumRows(type))
      : codeBlock("solidity", source),
  );
}

export async function contractsFiles(): Promise<Files> {
  const contracts = readContracts(FILES);
  const names = new Set(
    contracts.flatMap(({ abi }) => abi.flatMap((item) => ("name" in item ? item.name : []))),
  );
  const unused = Object.keys({ ...eventNotices, ...errorNotices }).filter((name) => !names.has(name));
  if (unused.length > 0)
    throw new Error(`No contract has ${unused.join(", ")}. Remove it from contracts/notices.ts.`);
  const types = new Map(contracts.flatMap(typesOf).map((it) => [headingOf(it), it]));
  return {
    "contracts.md": page(
      "Contracts",
      "The ABIs are in `quorate/contracts`. [Contracts](../concepts/contracts.md) says how they work together, and\n[`followEvents`](sdk.md#followevents) follows their events.",
      [...contracts.map(({ self }) => self.name), "Errors", "Structs and enums"].map(link).join(" · "),
      unannounced,
      ...contracts.map((it, index) => renderContract(it, FILES[index])),
      "## Errors",
      `A call also passes on the errors of the contracts that it calls, and an execution those of its action's target. \`errorsAbi\`
decodes all but those of \`AgentResolver\`, \`Purse\` and \`AgentClient\`, and [\`describeRevert\`](sdk.md#describerevert) puts one into words.`,
      renderErrors(contracts),
      "## Structs and enums",
      ...[...types].sort(([a], [b]) => a.localeCompare(b, "en")).map(([, type]) => renderType(type)),
    ),
  };
}
