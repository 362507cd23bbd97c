import { openTestDatabase } from "@quorate/host/testing";
import { inject } from "vitest";

const opened = [];

export const closeDatabases = () => Promise.all(opened.splice(0).map((database) => database.destroy()));

/** An empty store of the kind that this run is for. */
export async function newDatabase() {
  opened.push(await openTestDatabase(inject("server")));
  return opened.at(-1);
}
