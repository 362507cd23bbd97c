import { type Check, type Database, openDatabase } from "@quorate/host";
import { QuorateError } from "@quorate/protocol";
import { tryLock } from "../home/lock.ts";
import type { StoredRole } from "./config.ts";
import { type Site, storeOf } from "./site.ts";

/** Opens a role's store until `cleanUp`. Only an executor on PostgreSQL may run more than once under one key. */
export async function claimStore(
  site: Site,
  role: StoredRole,
  cleanUp: AsyncDisposableStack,
): Promise<Database> {
  const { name, path, url } = storeOf(site, role);
  if (role !== "executor" || url === undefined) {
    const lock = tryLock(site.home, `store-${name}`);
    if (!lock) {
      throw new QuorateError(
        "conflict",
        `The ${role} of ${site.home} is already running. Stop it first, or leave it out with --roles.`,
      );
    }
    cleanUp.defer(lock.release);
  }
  return cleanUp.adopt(await openDatabase(url ?? path), (it) => it.destroy());
}

export function storeCheck(role: StoredRole, database: Database): Check {
  return {
    name: `${role} store`,
    async run() {
      try {
        await database.selectNoFrom((it) => it.lit(1).as("one")).execute();
        return "It answers.";
      } catch (error) {
        if (error instanceof QuorateError) throw error;
        // A driver's message may name the host and the user.
        const { code = "no reason given" } = Object(error);
        const message = `The store does not answer (${code}). Check that it is up, and the database URL.`;
        throw new QuorateError("unavailable", message);
      }
    },
  };
}
