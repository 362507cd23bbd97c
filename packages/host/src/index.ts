export * from "./auth.ts";
export * from "./concurrency.ts";
export * from "./database.ts";
export * from "./logger.ts";
export * from "./routes.ts";
export * from "./server.ts";
