import { afterAll } from "vitest";
import { closeDatabases } from "./store.ts";

afterAll(closeDatabases);
