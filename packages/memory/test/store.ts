import { openTestDatabase } from "@quorate/host/testing";
import { afterAll, inject } from "vitest";

const opened = [];
afterAll(() => Promise.all(opened.map((database) => database.destroy())));

/** An empty store of the kind that this run is for. */
export async function newDatabase() {
  opened.push(await openTestDatabase(inject("server")));
  return opened.at(-1);
}
