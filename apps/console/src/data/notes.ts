// What a step that is under way must not forget at a reload.
import { type Deployment, readJson, stringify } from "@quorate/protocol";
import type { z } from "zod";

/** `write` throws if the browser will not store it, and the step must then not be taken. */
export type Note<Value> = { read(): Value | undefined; write(value: Value | undefined): void };

export function noteOf<Schema extends z.ZodType>(
  { chainId, contracts }: Deployment,
  name: readonly unknown[],
  schema: Schema,
  storage = localStorage,
): Note<z.output<Schema>> {
  const key = ["quorate", chainId, contracts.Decisions, ...name].join(".");
  return {
    read: () => readJson(schema, storage.getItem(key) ?? ""),
    write: (value) => (value ? storage.setItem(key, stringify(value)) : storage.removeItem(key)),
  };
}
