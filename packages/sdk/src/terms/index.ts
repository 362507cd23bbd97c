export { getTerms, type Terms, type TermsOptions } from "./terms.ts";
