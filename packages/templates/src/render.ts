import { fromBytes } from "./bytes.ts";
import { excerpt, Fault, placed } from "./errors.ts";
import { writeValue } from "./format/value.ts";
import { bareNil, type FunctionName, functionFor, notAFunction } from "./functions.ts";
import { Meter, Writer } from "./limits.ts";
import { Scope } from "./scope.ts";
import { parseTemplate } from "./syntax/parse.ts";
import type { Command, Control, Field, Node, Operand, Pipeline } from "./syntax/tree.ts";
import { Byte, integerOf, isNil, isTrue, kindOf, List, toValue, type Value } from "./values.ts";

type Jump = "break" | "continue" | undefined;

/** Each index and item that `range` visits. A count has no indexes. */
function* entriesOf(value: Value, wantsIndexes: boolean): Iterable<[Value, Value]> {
  const count = integerOf(value);
  if (value instanceof List || value instanceof Map) {
    yield* value.entries();
  } else if (count !== undefined) {
    if (wantsIndexes) throw new Fault("A range over an integer takes one variable. Remove the other.");
    for (let i = 0n; i < count; i++) yield [undefined, value instanceof Byte ? new Byte(i) : i];
  } else if (!isNil(value)) {
    throw new Fault(`Cannot range over ${kindOf(value)}. Use a list, a map or an integer.`);
  }
}

/**
 * Renders a Go template over JSON data, in which a whole number is an `int`. A fault in the template is a
 * `TemplateError`.
 *
 * @example
 * renderTemplate("{{range .Names}}{{printf `%q` .}} {{end}}", { Names: ["a", "b"] }); // '"a" "b" '
 */
export function renderTemplate(source: string, data: unknown): string {
  const nodes = parseTemplate(source);
  const root = toValue(data) ?? undefined;
  const meter = new Meter();
  const out = new Writer(meter);
  const scope = new Scope<{ value: Value }>();
  let blamed = 0;

  function reach({ at }: { at: number }, bytes?: number): void {
    blamed = at;
    meter.step(bytes);
  }

  function readField(receiver: Value, field: Field): Value {
    reach(field, field.key.length);
    if (receiver === undefined) return undefined;
    if (receiver instanceof Map) return receiver.get(field.key);
    throw new Fault(
      `There is no field ${excerpt(field.name)} in ${kindOf(receiver)}. Only a map has fields, so remove it.`,
    );
  }

  function call(head: Operand & { name: FunctionName }, args: Operand[], piped: Value[], dot: Value): Value {
    reach(head);
    const { call, stopsAt } = functionFor(head.name, args.length + piped.length);
    const values: Value[] = [];
    for (const arg of args) {
      const value = evaluate(arg, dot);
      if (isTrue(value) === stopsAt) return value;
      values.push(value);
    }
    reach(head);
    return call([...values, ...piped], meter);
  }

  function evaluateTerm(term: Operand, dot: Value): Value {
    reach(term);
    switch (term.kind) {
      case "dot":
        return dot;
      case "literal":
        return term.value;
      case "variable":
        return scope.find(term.name).value;
      case "function":
        return call(term, [], [], dot);
      case "group":
        return runPipeline(term.pipeline, dot);
    }
  }

  function evaluate(operand: Operand, dot: Value, fields = operand.fields): Value {
    return fields.reduce(readField, evaluateTerm(operand, dot));
  }

  function runCommand({ head, args }: Command, piped: Value[], dot: Value): Value {
    if (head.kind === "function" && head.fields.length === 0) return call(head, args, piped, dot);
    reach(head);
    if (head.kind === "literal" && head.value === undefined) throw bareNil();
    if (args.length + piped.length === 0) return evaluate(head, dot);
    // Go lets any field of a missing value pass, whatever follows it.
    if (head.fields.length > 0 && evaluate(head, dot, head.fields.slice(0, -1)) === undefined)
      return undefined;
    reach(head);
    throw notAFunction();
  }

  function runPipeline(pipeline: Pipeline, dot: Value): Value {
    let piped: Value[] = [];
    for (const command of pipeline.commands) piped = [runCommand(command, piped, dot) ?? undefined];
    const [value] = piped;
    reach(pipeline);
    for (const name of pipeline.variables) {
      if (pipeline.assigns) scope.find(name).value = value;
      else scope.declare(name, { value });
    }
    return value;
  }

  function runRange({ pipeline, body, otherwise }: Control, dot: Value): Jump {
    const { variables } = pipeline;
    let isEmpty = true;
    for (const entry of entriesOf(runPipeline(pipeline, dot), variables.length === 2)) {
      isEmpty = false;
      reach(pipeline);
      const values = entry.slice(-variables.length);
      for (const [i, name] of variables.entries()) scope.find(name).value = values[i];
      if (scope.block(() => runNodes(body, entry[1])) === "break") break;
    }
    // In Go, a break in the else of a range ends that range, and not the one around it.
    return isEmpty && runNodes(otherwise, dot) === "continue" ? "continue" : undefined;
  }

  function runBranch({ kind, pipeline, body, otherwise }: Control, dot: Value): Jump {
    const value = runPipeline(pipeline, dot);
    return isTrue(value) ? runNodes(body, kind === "with" ? value : dot) : runNodes(otherwise, dot);
  }

  function runAction(pipeline: Pipeline, dot: Value): void {
    const value = runPipeline(pipeline, dot);
    if (pipeline.variables.length === 0) writeValue(out, value ?? "<no value>");
  }

  function runNodes(list: Node[], dot: Value): Jump {
    for (const node of list) {
      blamed = node.at;
      if (node.kind === "text") out.write(node.bytes);
      else if (node.kind === "action") runAction(node.pipeline, dot);
      else if (!("body" in node)) return node.kind;
      else {
        const jump = scope.block(() => (node.kind === "range" ? runRange(node, dot) : runBranch(node, dot)));
        if (jump) return jump;
      }
    }
    return undefined;
  }

  scope.declare("$", { value: root });
  placed(
    source,
    () => blamed,
    () => runNodes(nodes, root),
  );
  return fromBytes(out.text);
}
