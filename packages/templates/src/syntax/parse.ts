import { toBytes } from "../bytes.ts";
import { excerpt, Fault, placed } from "../errors.ts";
import { functionNames, isFunctionName } from "../functions.ts";
import { limits, overLimit } from "../limits.ts";
import { Scope } from "../scope.ts";
import { lex, type Token } from "./lex.ts";
import type { Command, Control, Field, Node, Operand, Pipeline, Term } from "./tree.ts";

const CONSTANTS = new Map(Object.entries({ true: true, false: false, nil: undefined }));
const KEYWORDS = ["if", "else", "end", "range", "with", "break", "continue"];

/** Parses a template by Go's grammar, or throws a `TemplateError`. */
export function parseTemplate(source: string): Node[] {
  const scope = new Scope<true>();
  const eof: Token = { kind: "eof", text: "", at: source.length, spaced: false };
  let tokens: Token[] = [];
  let index = 0;
  let blamed = 0;
  let depth = 0;

  const peek = (ahead = 0): Token => tokens[index + ahead] ?? eof;
  const sees = (text: string, ahead = 0): boolean => peek(ahead).kind !== "text" && peek(ahead).text === text;

  function next(): Token {
    const token = peek();
    index++;
    blamed = token.at;
    return token;
  }

  function accept(text: string): boolean {
    const found = sees(text);
    if (found) next();
    return found;
  }

  function fault(at: number, message: string): Fault {
    blamed = at;
    return new Fault(message);
  }

  function unexpected(token: Token, wanted: string): Fault {
    return fault(token.at, `Unexpected ${excerpt(token.text)}. Write ${wanted}.`);
  }

  function expect(text: string): void {
    if (!accept(text)) throw unexpected(peek(), text);
  }

  function nested<Result>(work: () => Result): Result {
    if (++depth > limits.nesting)
      throw overLimit((most) => `The template is nested over ${most} deep. Flatten it.`, limits.nesting);
    const result = work();
    depth--;
    return result;
  }

  function parseTerm(): Term {
    if (peek().kind === "field" && !sees(".")) return { kind: "dot" };
    const token = next();
    const { kind, text } = token;
    if (kind === "field") return { kind: "dot" };
    if (kind === "literal") return { kind, value: token.value };
    if (kind === "variable" && scope.find(text)) return { kind, name: text };
    if (text === "(") return { kind: "group", pipeline: nested(() => parsePipeline(")")) };
    if (kind !== "word" || KEYWORDS.includes(text)) throw unexpected(token, "a value");
    if (CONSTANTS.has(text)) return { kind: "literal", value: CONSTANTS.get(text) };
    if (isFunctionName(text)) return { kind: "function", name: text };
    throw new Fault(
      `${excerpt(text)} is not supported. Begin a field with a dot, or use one of: ${functionNames.join(", ")}.`,
    );
  }

  function parseOperand(): Operand {
    const first = peek();
    const term = parseTerm();
    const fields: Field[] = [];
    const takesFields = term.kind !== "literal" && first.text !== ".";
    while (takesFields && peek().kind === "field" && !sees(".") && (peek() === first || !peek().spaced)) {
      const { at, text } = next();
      fields.push({ at, name: text.slice(1), key: toBytes(text.slice(1)) });
    }
    return { ...term, at: first.at, fields };
  }

  function parseCommand(): Command {
    const head = parseOperand();
    const args: Operand[] = [];
    while (!(sees("|") || sees(")") || sees("}}"))) {
      if (!peek().spaced) throw unexpected(peek(), "a space before an argument");
      args.push(parseOperand());
    }
    return { head, args };
  }

  function parseVariables(isRange: boolean): Pick<Pipeline, "variables" | "assigns"> {
    const variables: string[] = [];
    if (isRange && peek().kind === "variable" && sees(",", 1)) {
      variables.push(next().text);
      next();
      if (peek().kind !== "variable") throw unexpected(peek(), "a second variable");
    }
    let assigns = false;
    if (peek().kind === "variable" && (sees(":=", 1) || sees("=", 1))) {
      variables.push(next().text);
      assigns = next().text === "=";
    }
    for (const name of variables) scope.declare(name, true);
    return { variables, assigns };
  }

  function parsePipeline(closer: string, isRange = false): Pipeline {
    const { at } = peek();
    const declared = parseVariables(isRange);
    const commands = [parseCommand()];
    while (accept("|") && !sees(closer)) {
      const command = parseCommand();
      const { kind, fields, at } = command.head;
      if (kind === "literal" || (kind === "dot" && fields.length === 0))
        throw fault(at, "A value cannot follow |. Name a function there.");
      commands.push(command);
    }
    expect(closer);
    return { at, ...declared, commands };
  }

  /** Parses up to and including the `{{end}}`, which an `else if` shares with its `if`. */
  function parseControl(kind: Control["kind"], at: number, inRange: boolean): Control {
    const parse = (): Control => {
      const pipeline = parsePipeline("}}", kind === "range");
      const body = parseNodes(inRange || kind === "range");
      let otherwise: Node[] = [];
      if (sees("else", 1)) {
        index += 2;
        if (kind !== "range" && accept(kind))
          return { kind, at, pipeline, body, otherwise: [parseControl(kind, blamed, inRange)] };
        expect("}}");
        otherwise = parseNodes(inRange);
      }
      if (!accept("{{")) throw fault(at, `This ${kind} is never ended. Add {{end}}.`);
      expect("end");
      expect("}}");
      return { kind, at, pipeline, body, otherwise };
    };
    return nested(() => scope.block(parse));
  }

  function parseAction(inRange: boolean): Node {
    const { at, text } = peek();
    if (text === "if" || text === "with" || text === "range") return parseControl(text, next().at, inRange);
    if (text !== "break" && text !== "continue") return { kind: "action", at, pipeline: parsePipeline("}}") };
    if (!inRange) throw fault(at, `This ${text} is outside a range. Remove it.`);
    next();
    expect("}}");
    return { kind: text, at };
  }

  /** Stops at the end of the source, or before an `{{else}}` or an `{{end}}`. */
  function parseNodes(inRange: boolean): Node[] {
    const nodes: Node[] = [];
    while (peek() !== eof && !(sees("{{") && (sees("else", 1) || sees("end", 1)))) {
      const { kind, at, text } = next();
      nodes.push(kind === "text" ? { kind, at, bytes: toBytes(text) } : parseAction(inRange));
    }
    return nodes;
  }

  function parseAll(): Node[] {
    if (source.length > limits.sourceLength)
      throw overLimit((most) => `The template is over ${most} characters. Shorten it.`, limits.sourceLength);
    tokens = lex(source);
    scope.declare("$", true);
    const nodes = parseNodes(false);
    if (peek() !== eof) throw fault(peek(1).at, `This ${peek(1).text} has no if, with or range. Remove it.`);
    return nodes;
  }

  return placed(source, () => blamed, parseAll);
}
