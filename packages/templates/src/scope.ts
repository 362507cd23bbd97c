import { excerpt, Fault } from "./errors.ts";

/** The variables in scope. A later one shadows an earlier one of its name until its block ends. */
export class Scope<Variable> {
  readonly #byName = new Map<string, Variable[]>();
  readonly #order: string[] = [];

  declare(name: string, variable: Variable): void {
    const variables = this.#byName.get(name) ?? [];
    variables.push(variable);
    this.#byName.set(name, variables);
    this.#order.push(name);
  }

  find(name: string): Variable {
    const variable = this.#byName.get(name)?.at(-1);
    if (variable === undefined)
      throw new Fault(`The variable ${excerpt(name)} is not declared here. Declare it first, with :=.`);
    return variable;
  }

  /** Runs `work`, then forgets what it declared. */
  block<Result>(work: () => Result): Result {
    const mark = this.#order.length;
    const result = work();
    for (const name of this.#order.splice(mark)) this.#byName.get(name)?.pop();
    return result;
  }
}
