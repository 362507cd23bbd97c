import { loadKey } from "@quorate/home/keys";
import { tryLock } from "@quorate/home/lock";
import { QuorateError } from "@quorate/protocol";
import type { Seat } from "../spec.ts";
import { type StoredRole, storedRolesOf } from "./config.ts";
import { type OperatorContext, storeOf } from "./context.ts";

export type Seats = Partial<Record<StoredRole, Seat>>;

/** Opens each role's key, and locks its store until `cleanUp`. */
export function claimSeats(context: OperatorContext, cleanUp: AsyncDisposableStack): Seats {
  return Object.fromEntries(
    storedRolesOf(context.config).map((role) => [role, claimSeat(context, role, cleanUp)]),
  );
}

function claimSeat(context: OperatorContext, role: StoredRole, cleanUp: AsyncDisposableStack): Seat {
  const { home, config, connection } = context;
  const account = loadKey(home, config[role]?.key ?? role, connection.deployment);
  const { name, path, url } = storeOf(context, role);
  // Only an executor on PostgreSQL may run more than once under one key.
  if (role !== "executor" || url === undefined) {
    const lock = tryLock(home, `store-${name}`);
    if (!lock) {
      const message = `The ${role} of ${home} is already running. Stop it first, or leave it out with --roles.`;
      throw new QuorateError("conflict", message);
    }
    cleanUp.defer(lock.release);
  }
  return { name: role, account, store: url ?? path };
}
