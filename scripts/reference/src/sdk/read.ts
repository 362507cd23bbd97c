// Reads a module's exports and their doc comments into plain data.
import {
  type FunctionDeclaration,
  isClassDeclaration,
  isFunctionDeclaration,
  isIdentifier,
  isMethodSignatureDeclaration,
  isPropertySignatureDeclaration,
  isTypeAliasDeclaration,
  type Node,
  type ParameterDeclaration,
  type TypeAliasDeclaration,
} from "typescript/unstable/ast";
import {
  NodeBuilderFlags,
  type Project,
  type Symbol as Sym,
  SymbolFlags,
  type Type,
  TypeFlags,
} from "typescript/unstable/sync";
import { exportsOf, unalias, withProject } from "./program.ts";

export type Value = { name: string; summary: string; signature: string; example?: string | undefined };

export type TypeDoc = { name: string; summary: string; isExported: boolean } & (
  | { fields: { name: string; type: string; summary: string }[] }
  | { literals: { value: string; summary: string }[] }
  | { definition: string }
);

/** `types` also has those that the exports name and that are not exported themselves. */
export type Module = { values: Value[]; types: TypeDoc[] };

/** A longer signature has a line for each parameter. */
const LINE_WIDTH = 100;
/** A longer type that has no name is given as `object`. */
const LONGEST_INLINE_TYPE = 260;

const declarationsOf = (symbol: Sym): Node[] => symbol.declarations.flatMap((it) => it.resolve() ?? []);
const textOf = (node: Node): string => node.getText().replaceAll(/(?<=\?: [^;]*) \| undefined(?=;| \})/g, "");
const oneLine = (text: string): string => text.replaceAll(/\/\*\*.*?\*\//gs, "").replaceAll(/\s+/g, " ");

/** The doc comment that `trivia` ends with. The checker's own reading loses links and the indents of examples. */
function parseComment(trivia: string): { summary: string; example?: string | undefined } {
  const [, body = ""] =
    /^\/\*\*((?:(?!\*\/).)*)\*\/[\s|]*$/s.exec(trivia.slice(trivia.lastIndexOf("/**"))) ?? [];
  const [text = "", example] = body.replaceAll(/^ *\* ?/gm, "").split("@example");
  const summary = text.replaceAll(/@param (\w+)/g, "`$1`:").replaceAll(/\s+/g, " ");
  return { summary: summary.trim(), example: example?.trim() };
}

function commentOf(symbol: Sym): ReturnType<typeof parseComment> {
  const comments = declarationsOf(symbol).map((node) => {
    const { text } = node.getSourceFile();
    // A constant's comment stands before `export const`, which is not part of its declaration.
    return parseComment(text.slice(0, node.getStart()).replace(/export const $/, ""));
  });
  return comments.find(({ summary }) => summary) ?? { summary: "" };
}

function print({ checker }: Project, type: Type | undefined): string {
  const text = type ? checker.typeToString(type, undefined, NodeBuilderFlags.NoTruncation) : "unknown";
  return text
    .replaceAll(/`0x\$\{string\}`/g, "Hex")
    .replaceAll(" | undefined", "")
    .replaceAll("; }", " }");
}

function parameterOf(project: Project, parameter: ParameterDeclaration): string {
  const { name, type, questionToken, initializer, dotDotDotToken } = parameter;
  const typed = type ? textOf(type) : print(project, project.checker.getTypeAtLocation(name));
  // A parameter that is destructured, or wrapped at once, has no name of use to a caller.
  const byType = /^(Connection|Deployed)$/.test(typed) ? "connection" : undefined;
  const label = byType ?? (isIdentifier(name) ? name.text : initializer ? "options" : "args");
  return `${dotDotDotToken ? "..." : ""}${label}${questionToken || initializer ? "?" : ""}: ${typed}`;
}

function signatureOf(project: Project, name: string, node: FunctionDeclaration): string {
  const parameters = node.parameters.map((it) => parameterOf(project, it));
  const join = (list: string): string =>
    `function ${name}(${list}): ${node.type ? textOf(node.type) : "void"}`;
  const short = join(parameters.join(", "));
  const fits = short.length <= LINE_WIDTH || (parameters.length === 1 && short.includes("\n"));
  return fits ? short : join(`\n${parameters.map((it) => `  ${it},\n`).join("")}`);
}

function readValue(project: Project, symbol: Sym): Value {
  const { name } = symbol;
  const node = symbol.valueDeclaration?.resolve();
  const signature = (): string => {
    if (node && isFunctionDeclaration(node)) return signatureOf(project, name, node);
    if (node && isClassDeclaration(node)) {
      // Everything but the constructor's body, which is the last member.
      return textOf(node)
        .replaceAll(/\b(export|declare|override) /g, "")
        .replace(/\) \{\n.*/s, ");\n}");
    }
    const isSchema = symbol.flags & SymbolFlags.TypeAlias;
    return `const ${name}: ${isSchema ? `ZodType<${name}>` : print(project, project.checker.getTypeOfSymbol(symbol))}`;
  };
  return { name, ...commentOf(symbol), signature: signature() };
}

/** A field's type as it is written or, for a field of a zod schema, as the checker infers it. */
function typeOfField(project: Project, field: Sym, names: Map<number, string>): string {
  const { checker } = project;
  const [node] = declarationsOf(field);
  if (node && isPropertySignatureDeclaration(node) && !/typeof|\["/.test(node.type.getText())) {
    const written = oneLine(textOf(node.type)).replaceAll("; }", " }");
    return node.postfixToken
      ? written.replace(/^\((.*)\) \| undefined$|^(.*) \| undefined$/, "$1$2")
      : written;
  }
  if (node && isMethodSignatureDeclaration(node)) {
    return oneLine(textOf(node))
      .replace(/^\w+(.*)\): (.*?);?$/, "$1) => $2")
      .replaceAll(/(?<=\() |, (?=\))/g, "");
  }
  const describe = (type: Type): string => {
    const present = checker.getNonNullableType(type) ?? type;
    const orNull = type.isUnionType() && type.getTypes().some(({ flags }) => flags & TypeFlags.Null);
    const name = names.get(present.id);
    if (name) return orNull ? `${name} | null` : name;
    const [item] =
      present.isTypeReference() && checker.isArrayType(present) ? checker.getTypeArguments(present) : [];
    if (item) {
      const each = describe(item);
      return item.isUnionType() && each.includes(" | ") ? `(${each})[]` : `${each}[]`;
    }
    const text = print(project, type);
    return text.length > LONGEST_INLINE_TYPE && text.includes("{") ? "object" : text;
  };
  // The checker cannot tell an address or a hash from other hex, and the schema can.
  const schema = /\b(address|hash)\b(?!:)/.exec(node?.getText() ?? "")?.[1];
  const hex = schema === "address" ? "Address" : schema === "hash" ? "Hash" : "Hex";
  return describe(checker.getTypeOfSymbol(field) ?? checker.getUnknownType()).replace(/^Hex\b/, hex);
}

/** A union's strings in the order of the source, each with the doc comment that stands before it in that file. */
function literalsOf(type: Type, node: Node): { value: string; summary: string }[] | undefined {
  const members = type.isUnionType() ? type.getTypes() : [];
  const values = members.flatMap((it) => (it.isStringLiteralType() ? it.value : []));
  if (values.length === 0 || values.length < members.length) return undefined;
  const { text } = node.getSourceFile();
  const placed = values.map((value) => {
    const documented = new RegExp(`(?<=\\*/[\\s|]*)"${value}"`).exec(text);
    const summary = documented ? parseComment(text.slice(0, documented.index)).summary : "";
    return { value, summary, index: documented?.index ?? text.indexOf(`"${value}"`) };
  });
  return placed.sort((a, b) => a.index - b.index).map(({ value, summary }) => ({ value, summary }));
}

function shapeOf(project: Project, symbol: Sym, node: TypeAliasDeclaration, names: Map<number, string>) {
  const type = project.checker.getDeclaredTypeOfSymbol(symbol);
  const literals = literalsOf(type, node);
  if (literals) return { literals };
  const properties =
    type.isUnionType() || node.typeParameters ? [] : project.checker.getPropertiesOfType(type);
  if (properties.length === 0) return { definition: textOf(node).replace("export ", "") };
  const fields = properties.map((field) => ({
    name: `${field.name}${field.flags & SymbolFlags.Optional ? "?" : ""}`,
    type: typeOfField(project, field, names),
    summary: commentOf(field).summary,
  }));
  return { fields };
}

/** The words in some code that could name a type. */
export const typeNamesIn = (code: string): string[] => [...new Set(oneLine(code).match(/\b[A-Z]\w+/g))];

export function codeOf(type: TypeDoc): string {
  if ("fields" in type) return type.fields.map((it) => it.type).join(" ");
  return "definition" in type ? type.definition : "";
}

/** Reads the module whose text is `source`. */
export function readModule(source: string): Module {
  return withProject({ "entry.ts": source }, (project) => {
    const { checker } = project;
    const { all: exported, values: valueSymbols } = exportsOf(project, "entry.ts");
    const found = new Map(
      exported.filter((it) => it.flags & SymbolFlags.TypeAlias).map((it) => [it.name, it]),
    );
    const names = new Map([...found].map(([name, it]) => [checker.getDeclaredTypeOfSymbol(it).id, name]));

    const addTypesIn = (code: string, user: Sym): void => {
      for (const name of typeNamesIn(code)) {
        const named = checker.resolveName(name, SymbolFlags.Type, declarationsOf(user)[0]);
        const symbol = named && unalias(project, named);
        const isOurs = symbol?.declarations.every(({ path }) => !path.includes("/node_modules/"));
        if (!symbol || !isOurs || !(symbol.flags & SymbolFlags.TypeAlias)) continue;
        if ((found.get(name) ?? symbol).id !== symbol.id) {
          throw new Error(`${user.name} uses a second type named ${name}. Give that another name.`);
        }
        found.set(name, symbol);
      }
    };

    const values = valueSymbols.map((symbol) => {
      const value = readValue(project, symbol);
      addTypesIn(value.signature, symbol);
      return value;
    });
    const types: TypeDoc[] = [];
    // The loop also reaches what it adds.
    for (const [name, symbol] of found) {
      const node = declarationsOf(symbol).find(isTypeAliasDeclaration);
      if (!node) continue;
      const isExported = exported.includes(symbol);
      const type = {
        name,
        summary: commentOf(symbol).summary,
        isExported,
        ...shapeOf(project, symbol, node, names),
      };
      types.push(type);
      if (isExported && "fields" in type) addTypesIn(codeOf(type), symbol);
    }

    const known = new Set([...values, ...types].map(({ name }) => name));
    const unread = exported.filter(({ name }) => !known.has(name)).map(({ name }) => name);
    if (unread.length > 0)
      throw new Error(`Declare ${unread.join(", ")} with \`type\`, so that it can be listed.`);
    return { values, types: types.sort((a, b) => a.name.localeCompare(b.name, "en")) };
  });
}
