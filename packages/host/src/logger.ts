import { type DestinationStream, type LevelWithSilent, type Logger, pino } from "pino";

export type { Logger };

/** JSON lines. Log an error as `describeError(error)`, never the object: it may hold an RPC URL's key. */
export function createLogger(
  level: LevelWithSilent,
  destination: DestinationStream = pino.destination(2),
): Logger {
  return pino({ level, base: null, timestamp: pino.stdTimeFunctions.isoTime }, destination);
}
