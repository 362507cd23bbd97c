export type { RunTerms } from "./run.ts";
export { getTerms, type Terms, type TermsOptions } from "./terms.ts";
